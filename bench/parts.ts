/**
 * Adds the parts of `default`'s first pass to `baseline` one by one. Each seed draws its own training pairs, and
 * other pairs of the training set to score on, so no test set has a say in what is kept.
 */
import { join } from 'node:path';
import { sum } from '#internal/base/lists';
import { loadRecipe } from '#internal/store/recipe-file';
import { holdOut } from '#internal/train/data/dev-split';
import { type Recipe, train } from 'tsuji';
import { bleuOf, trainingPairs, writeSample } from './samples.ts';
import { benchCommand, openFolders, printRow } from './setup.ts';
import { stemOf, type Task, taskNamed } from './tasks.ts';

const PARTS: Record<string, (full: Recipe) => Partial<Recipe>> = {
  segmentation: ({ segmentation }) => ({ segmentation }),
  similarWords: ({ similarWords }) => ({ similarWords }),
  alignments: ({ alignments }) => ({ alignments }),
  chart: ({ rules, features, search }) => (search.type === 'chart' ? { rules, features, search } : {}),
};

const program = benchCommand('parts')
  .option('--tasks <names>', 'comma-separated', 'tatoeba-ar-en,tatoeba-zh-en,tatoeba-ja-en,tatoeba-it-en')
  .option('--pairs <n>', 'to train on', '10000')
  .option('--seeds <numbers>', 'comma-separated', '1,2,3')
  .parse();
const options = program.opts<{ tasks: string; pairs: string; seeds: string }>();
const { data, work } = openFolders(program);

interface Result {
  recipe: Recipe;
  bleu: number;
  trainingSeconds: number;
  translatingSeconds: number;
}

const cpuSeconds = (): number => sum(Object.values(process.cpuUsage())) / 1e6;

/** `baseline`'s result, and then one for each part. */
async function addParts(task: Task, seed: number): Promise<Result[]> {
  const [corpus, out] = ['sample', 'model'].map((name) => join(work, `${task.name}-${name}`));
  const { train: pairs, dev: unseen } = holdOut(await trainingPairs(data, task), seed);
  writeSample(corpus, task, pairs, Number(options.pairs), seed);
  let reordering: number | undefined;
  const run = async (wanted: string | Recipe): Promise<Result> => {
    const began = cpuSeconds();
    const { recipe, training } = await train({
      ...task,
      corpus,
      dev: stemOf(data, task, 'dev'),
      out,
      recipe: wanted,
      seed,
      threads: 1,
    });
    const trained = cpuSeconds();
    reordering ??= training.reordering;
    const bleu = await bleuOf(
      out,
      task,
      unseen.map(({ source }) => source),
      unseen.map(({ references }) => references[0]),
    );
    return { recipe, bleu, trainingSeconds: trained - began, translatingSeconds: cpuSeconds() - trained };
  };
  const results = [await run('baseline')];
  const full = loadRecipe('default').resolve({ ...task, reordering });
  for (const part of Object.values(PARTS)) {
    const last = results[results.length - 1];
    const recipe = { ...last.recipe, ...part(full) };
    results.push(JSON.stringify(recipe) === JSON.stringify(last.recipe) ? last : await run(recipe));
  }
  return results;
}

printRow(['Task', 'Part', 'BLEU gained', 'By seed', 'Training CPU, times', 'Translating CPU, times'], true);
for (const task of options.tasks.split(',').map(taskNamed)) {
  const runs: Result[][] = [];
  for (const seed of options.seeds.split(',')) runs.push(await addParts(task, Number(seed)));
  Object.keys(PARTS).forEach((part, before) => {
    if (runs.every((results) => results[before + 1] === results[before])) return;
    const gains = runs.map((results) => results[before + 1].bleu - results[before].bleu);
    const ratio = (cost: 'trainingSeconds' | 'translatingSeconds'): string =>
      (
        sum(runs.map((results) => results[before + 1][cost])) /
        sum(runs.map((results) => results[before][cost]))
      ).toFixed(2);
    const bySeed = gains.map((gain) => gain.toFixed(2)).join(', ');
    printRow([
      task.name,
      part,
      (sum(gains) / gains.length).toFixed(2),
      bySeed,
      ratio('trainingSeconds'),
      ratio('translatingSeconds'),
    ]);
  });
}
