import { UserError } from '../base/errors.ts';
import type { Loaded } from '../base/packed.ts';
import { VERSION } from '../base/version.ts';
import { corpusLanguages, type CorpusOptions } from '../formats/corpora/index.ts';
import { checkDestination } from '../store/destination.ts';
import { saveModel } from '../store/model-folder.ts';
import { loadRecipe } from '../store/recipe-file.ts';
import { share } from '../jobs/artifact.ts';
import type { ModelArtifacts } from '../jobs/model-artifacts.ts';
import type { RunOptions, Stages } from '../jobs/stages.ts';
import { type Manifest, MODEL_FORMAT, MODEL_KIND } from '../model/manifest.ts';
import type { RecipePlan } from '../model/recipe-plan.ts';
import { readDevText } from './data/dev-data.ts';
import {
  type DevSentence,
  holdOut,
  keepBack,
  seenInTraining,
  unseenSentences,
  withoutReferences,
} from './data/dev-split.ts';
import { withoutDevKeys } from './data/teaching-pairs.ts';
import { trainParts } from './parts/index.ts';
import { type DataOptions, readTrainingData, type TrainingData } from './data/training-data.ts';
import { tryModel } from './trial-stages.ts';
import { tuneModel } from './tuning/tuning-stages.ts';
import { inWorkspace } from './workspace.ts';

export interface TrainOptions extends DataOptions, RunOptions {
  /** Either may be left out where the corpus names just two languages. */
  from?: string;
  to?: string;
  /** The model's folder. */
  out: string;
  /** The corpus to tune on. Without it, some of `corpus` is held out while tuning. */
  dev?: string | string[];
  /** A bundled recipe's name, a JSON file's path, or a recipe itself. */
  recipe?: string | object;
  seed?: number;
  /** A folder in which finished stages are kept for other runs. */
  cache?: string;
}

/** The sentences to tune on and to try the model on, and the data that a model may see while it is tuned on it. */
function separate(
  stages: Stages,
  data: TrainingData,
  given: DevSentence[] | undefined,
  seed: number,
): { dev: DevSentence[]; trial: DevSentence[]; seen: TrainingData; heldOut: boolean } {
  const unseen = given ? unseenSentences(given, data.pairs) : [];
  if (given && unseen.length < given.length) stages.note(seenInTraining(given, unseen));
  const heldOut = !given || unseen.length < given.length / 10;
  const { train, dev } = heldOut ? holdOut(data.pairs, seed) : { train: data.pairs, dev: unseen };
  const { dev: tuning, trial } = keepBack(dev, seed);
  if (heldOut && dev.length > 0) stages.note(`Holding out ${tuning.length} pairs to tune on`);
  if (trial.length > 0)
    stages.note(`Keeping back ${trial.length} ${heldOut ? 'more' : 'dev pairs'} to measure the model on`);
  const monolingual = data.monolingual.map((lines) => {
    const others = withoutReferences(lines, dev);
    if (others.length < lines.length && !heldOut)
      stages.note(`Leaving out ${lines.length - others.length} monolingual lines that are dev references`);
    if (others.filledLength === 0) throw new UserError('a --mono file holds nothing but the dev set');
    return others;
  });
  return {
    dev: withoutDevKeys(tuning, data),
    trial,
    seen: { ...data, pairs: train, monolingual },
    heldOut: heldOut && dev.length > 0,
  };
}

function* contents(files: ModelArtifacts): Iterable<[string, Loaded<object>]> {
  for (const [part, file] of Object.entries(files).sort()) yield [part, share(file).shared];
}

async function runStages(
  stages: Stages,
  plan: RecipePlan,
  data: TrainingData,
  given: DevSentence[] | undefined,
  options: TrainOptions & CorpusOptions,
): Promise<Manifest> {
  const { from, to, seed = 1 } = options;
  const { dev, trial: keptBack, seen, heldOut } = separate(stages, data, given, seed);
  let parts = await trainParts(stages, seen, plan, { from, to, pretokenized: data.pretokenized }, seed);
  const { recipe, facts } = parts;

  const { tuned, sentences, curve, rerankCurve } = await tuneModel(stages, parts, dev, seed);
  if (sentences === 0) stages.note('There is too little text to tune on, so the model has standard weights');
  const settings = { from, to, recipe, ...tuned };
  const trial = await tryModel(stages, { files: parts.files, settings }, keptBack, data);

  if (heldOut) {
    stages.note('Training again with the held-out pairs, and keeping the tuned weights');
    parts = await trainParts(stages, data, plan, facts, seed, parts);
  }
  await stages.makeRoomFor('saving', parts.files);
  const { pairs, skipped } = parts;
  const monolingualLines = (heldOut ? data : seen).monolingual.map((lines) => lines.length);
  const training = {
    seed,
    pairs,
    skipped,
    leftOut: data.leftOut,
    monolingualLines,
    reordering: facts.reordering,
    dictionaryEntries: data.dictionary.source.length,
    dev: { sentences, heldOut },
    curve,
    rerankCurve,
    ...(trial && { trial }),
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
      ...tuned,
      training,
    },
    contents(parts.files),
    data.permissions,
  );
}

/** Trains and tunes a model, and saves it in `options.out`. Run again after an interruption, it resumes. */
export async function train(given: TrainOptions): Promise<Manifest> {
  const plan = loadRecipe(given.recipe ?? 'default');
  const corpus = [given.corpus ?? []].flat();
  if (corpus.length === 0 && !given.original?.length && !given.translation?.length)
    throw new UserError('give a corpus, or an --original with its --translation');
  checkDestination(given.out, given);
  const note = (message: string): void => given.onProgress?.({ type: 'note', message });
  const options = { ...given, ...(await corpusLanguages(corpus, given)), note };
  checkDestination(given.out, options);
  const data = await readTrainingData(options);
  const dev = options.dev === undefined ? undefined : await readDevText([options.dev].flat(), options);
  return inWorkspace(options.out, options, (stages) => runStages(stages, plan, data, dev, options));
}
