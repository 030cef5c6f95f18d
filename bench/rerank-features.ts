/**
 * Plots what each second-pass feature adds to the first pass, alone and all together, on the dev sets. Weights
 * are set on one half of a dev set and scored on the other, both ways round, so a useless feature gains nothing.
 * Each seed draws its own halves. It also prints what the rest lose without each feature.
 */
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { range, sum } from '#internal/base/lists';
import { type Loaded, pack } from '#internal/base/packed';
import { Random } from '#internal/base/random';
import { type Panel, plotGains } from '#internal/experiment/plot';
import { loadModel } from '#internal/store/model-folder';
import type { Artifact } from '#internal/jobs/artifact';
import type { TextModelFields } from '#internal/text/text-model';
import { readDevText } from '#internal/train/data/dev-data';
import { metricOf, prepareDevSet, rankDevSet } from '#internal/train/tuning/dev-tasks';
import { Passes } from '#internal/translate/candidates/passes';
import { minimumRisk } from '#internal/tune/minimum-risk';
import { TuningProblem } from '#internal/tune/problem';
import { benchCommand, openFolders, printRow } from './setup.ts';

const LIST_SIZE = 300;

const program = benchCommand('node bench/build/rerank-features.js')
  .argument('<models...>', 'folders named after their tasks, as `npm run bench -- --keep` leaves them')
  .option('--out <file>', 'the SVG file to write')
  .option('--seeds <n>', 'splits to average over', '3')
  .parse();
const { data } = openFolders(program);
const { out, seeds } = program.opts<{ out?: string; seeds: string }>();
const held = <T extends object>(shared: Loaded<T>): Artifact<T> => ({ artifact: '', path: '', shared });

let labels: string[] = [];
const panels: Panel[] = [];
for (const folder of program.args) {
  const { manifest, buffers } = await loadModel(folder);
  const { recipe } = manifest;
  const own = recipe.rerank ?? program.error(`${folder} has no second pass`);
  const rerank = { ...own, size: Math.min(own.size, LIST_SIZE) };
  const files = Object.fromEntries(Object.entries(buffers).map(([part, buffer]) => [part, held(buffer)]));
  const sentences = await readDevText([join(data, basename(folder), 'dev')], manifest);
  const text = held<{ sentences: typeof sentences }>(pack({ sentences }));
  const { inputs, references } = await prepareDevSet.run({ files, recipe, text, maxLength: Infinity });
  const goal = {
    references: held<typeof references>(pack(references)),
    metrics: { bleu: 1 },
    target: held<TextModelFields>(buffers.target),
  };
  const size = inputs.lattices.length;
  const { candidates } = await rankDevSet.run({
    files,
    recipe: { ...recipe, rerank },
    weights: manifest.weights,
    inputs: held(pack(inputs)),
    goal,
    range: { start: 0, end: size },
    count: rerank.size,
  });
  const metric = await metricOf(goal);
  const splits = range(Number(seeds)).map((seed) => {
    const order = new Random(seed).shuffle(range(size));
    return [0, 1].map((half) => range(size).filter((sentence) => order[sentence] % 2 === half));
  });

  const namesOf = (features: typeof rerank.features): string[] =>
    new Passes({ recipe: { ...recipe, rerank: { ...rerank, features } } }, buffers, { rerank: true })
      .featureNames;
  const names = namesOf(rerank.features);
  const start = Float64Array.from(names, (name) => manifest.weights[name] ?? 0);
  const crossValidate = (features: typeof rerank.features): number => {
    const used = namesOf(features);
    const isUsed = names.map((name) => used.includes(name));
    const values = candidates.values.map((value, at) => (isUsed[at % names.length] ? value : 0));
    const winners = (tuned: TuningProblem, tested: TuningProblem): number[] =>
      tested.winners(tested.modelScores(minimumRisk(tuned, start)));
    const scores = splits.map((halves) => {
      const [one, other] = halves.map(
        (half) => new TuningProblem({ ...candidates, values }, metric, { sentences: half }),
      );
      return metric.score(one.totals([...winners(one, other), ...winners(other, one)]));
    });
    return sum(scores) / scores.length;
  };
  const none = crossValidate([]);
  const gains = [...rerank.features.map((feature) => [feature]), rerank.features].map(
    (features) => crossValidate(features) - none,
  );
  labels = [...rerank.features, 'all'];
  panels.push({ title: basename(folder), bars: gains.map((value) => ({ value, marked: true })) });
  const all = none + gains[rerank.features.length];
  const losses = rerank.features.map(
    (feature) => all - crossValidate(rerank.features.filter((other) => other !== feature)),
  );
  if (panels.length === 1) printRow(['Task', 'Gain', ...labels], true);
  printRow([basename(folder), 'alone', ...gains.map((gain) => gain.toFixed(2))]);
  printRow([basename(folder), 'on top of the rest', ...losses.map((loss) => loss.toFixed(2)), '']);
}
if (out) writeFileSync(out, plotGains('Dev BLEU that each feature adds to the first pass', labels, panels));
