import { UserError } from '../base/errors.ts';
import { VERSION } from '../base/version.ts';
import { readBuffer } from '../formats/buffer-file.ts';
import { readCorpora } from '../formats/corpus.ts';
import { readAllLines } from '../formats/lines.ts';
import { checkDestination, saveModel } from '../formats/model-folder.ts';
import { loadRecipe } from '../formats/recipe-file.ts';
import { read } from '../jobs/artifact.ts';
import type { RunOptions, Stages } from '../jobs/stages.ts';
import { type Manifest, MODEL_FORMAT, MODEL_KIND } from '../model/manifest.ts';
import { nameValues } from '../model/model.ts';
import type { RecipePlan } from '../model/recipe-plan.ts';
import { devSize } from '../tune/dev-set.ts';
import { type DevSentence, holdOut, type Pairs, unseenSentences, withoutReferences } from './dev-split.ts';
import { type ModelArtifacts, type TrainingData, trainParts } from './parts.ts';
import { tuneSearch } from './tuning-stages.ts';
import { readDevSet } from './tuning-tasks.ts';
import { inWorkspace } from './workspace.ts';

export interface TrainOptions extends RunOptions {
  /** Stems, bilingual files, or pairs of line-aligned files. */
  corpus: string | string[];
  from: string;
  to: string;
  /** The model's folder. */
  out: string;
  /** The corpus to tune on. Without it, some of `corpus` is held out while tuning. */
  dev?: string | string[];
  /** A bundled recipe's name, a JSON file's path, or a recipe itself. */
  recipe?: string | object;
  /** Target-language texts or ARPA files; each gives a further language model. */
  mono?: string[];
  pretokenized?: boolean;
  encoding?: string;
  seed?: number;
  /** A folder in which finished stages are kept for other runs. */
  cache?: string;
}

async function readTrainingData(options: TrainOptions): Promise<TrainingData> {
  const { mono = [], pretokenized = false, encoding } = options;
  const sides = (await readCorpora([options.corpus].flat(), options)).flatMap(({ source, targets }) =>
    targets.map((target): Pairs => ({ source, target })),
  );
  const pairs = {
    source: sides.flatMap(({ source }) => source),
    target: sides.flatMap(({ target }) => target),
  };
  const arpaFiles = mono.filter((path) => /\.arpa(\.gz)?$/i.test(path));
  const monolingual: string[][] = [];
  for (const path of mono.filter((other) => !arpaFiles.includes(other))) {
    const lines = await readAllLines(path, { encoding });
    if (!lines.some((line) => line.trim()))
      throw new UserError(`${path} holds no text to make a language model from`);
    monolingual.push(lines);
  }
  return { pairs, monolingual, arpaFiles, pretokenized, encoding };
}

async function readDevSentences(options: TrainOptions): Promise<DevSentence[] | undefined> {
  if (options.dev === undefined) return undefined;
  const sentences = (await readCorpora([options.dev].flat(), options)).flatMap(({ source, targets }) =>
    source.map((line, at) => ({ source: line, references: targets.map((lines) => lines[at]) })),
  );
  if (!sentences.some(({ source, references }) => source.trim() && references.join('').trim())) {
    throw new UserError(`the dev set ${[options.dev].flat().join(' ')} has no pair with text on both sides`);
  }
  return sentences;
}

/** The dev set, and the data that a model may see while it is tuned on it. */
function separate(
  stages: Stages,
  data: TrainingData,
  given: DevSentence[] | undefined,
  seed: number,
): { dev: DevSentence[]; seen: TrainingData; heldOut: boolean } {
  const unseen = given ? unseenSentences(given, data.pairs) : [];
  if (given && unseen.length < given.length) {
    stages.note(
      `${given.length - unseen.length} of ${given.length} dev pairs are in the training data, and are not tuned on`,
    );
  }
  const heldOut = !given || unseen.length < given.length / 10;
  const { train, dev } = heldOut ? holdOut(data.pairs, seed) : { train: data.pairs, dev: unseen };
  if (heldOut && dev.length > 0) stages.note(`Holding out ${dev.length} pairs to tune on`);
  const monolingual = data.monolingual.map((lines) => {
    const others = withoutReferences(lines, dev);
    if (others.length < lines.length && !heldOut)
      stages.note(`Leaving out ${lines.length - others.length} monolingual lines that are dev references`);
    if (!others.some((line) => line.trim()))
      throw new UserError('a --mono file holds nothing but the dev set');
    return others;
  });
  return { dev, seen: { ...data, pairs: train, monolingual }, heldOut: heldOut && dev.length > 0 };
}

function* contents(files: ModelArtifacts): Iterable<[string, ArrayBufferLike]> {
  for (const [role, { path }] of Object.entries(files)) yield [role, readBuffer(path, ArrayBuffer)];
}

async function runStages(
  stages: Stages,
  plan: RecipePlan,
  data: TrainingData,
  given: DevSentence[] | undefined,
  options: TrainOptions,
): Promise<Manifest> {
  const { from, to, seed = 1 } = options;
  const { dev: sentences, seen, heldOut } = separate(stages, data, given, seed);
  let parts = await trainParts(stages, seen, plan, { from, to });
  const { recipe, reordering } = parts;

  const { source, target } = parts.files;
  const text = stages.put('dev', { sentences });
  const { dev } = await stages.run(readDevSet, { source, target, text, maxLength: recipe.tuning.maxLength });
  const { names, weights, curve } = await tuneSearch(stages, parts.files, recipe, dev, seed);
  stages.note(
    curve.length > 0
      ? `Dev score on ${devSize(read(dev))} sentences: ${curve.map((score) => score.toFixed(2)).join(', ')}`
      : 'There is too little text to tune on, so the model has standard weights',
  );

  if (heldOut) {
    stages.note('Training again with the held-out pairs, and keeping the tuned weights');
    parts = await trainParts(stages, data, plan, { from, to, reordering });
  }
  const { pairs, skipped } = parts;
  const monolingualLines = (heldOut ? data : seen).monolingual.map((lines) => lines.length);
  const training = {
    seed,
    pairs,
    skipped,
    monolingualLines,
    reordering,
    dev: { sentences: devSize(read(dev)), heldOut },
    curve,
  };
  return saveModel(
    options.out,
    {
      kind: MODEL_KIND,
      format: MODEL_FORMAT,
      writtenBy: VERSION,
      from,
      to,
      recipeName: plan.name,
      recipe,
      weights: nameValues(weights, names),
      training,
    },
    contents(parts.files),
  );
}

/** Trains and tunes a model, and saves it in `options.out`. Run again after an interruption, it resumes. */
export async function train(options: TrainOptions): Promise<Manifest> {
  const plan = loadRecipe(options.recipe ?? 'default');
  checkDestination(options.out);
  const data = await readTrainingData(options);
  const dev = await readDevSentences(options);
  return inWorkspace(options.out, options, (stages) => runStages(stages, plan, data, dev, options));
}
