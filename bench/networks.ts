/** How fast one network trains, on one thread and on two, beside a plain matrix product. */
import { join } from 'node:path';
import { kernelsWithRoom } from '#internal/base/kernels';
import { sum } from '#internal/base/lists';
import { unpack } from '#internal/base/packed';
import { layOutWeights } from '#internal/neural/lstm-weights';
import { Matrix } from '#internal/neural/matrix';
import { multiply, packPanels } from '#internal/neural/products';
import type { StoredNetwork } from '#internal/neural/stored-network';
import { loadModel } from '#internal/store/model-folder';
import { type Progress, train } from 'tsuji';
import { trainingPairs } from './samples.ts';
import { benchCommand, openFolders, printRow } from './setup.ts';
import { stemOf, taskNamed } from './tasks.ts';

const SIDE = 256;
const PRODUCTS = 2000;
/** A multiplication and an addition, in the product itself and in the two that pass its gradient back. */
const OPERATIONS_PER_WEIGHT = 6;

const program = benchCommand('networks').option('--words <n>', 'that the network reads', '4000000').parse();
const maxWords = Number(program.opts<{ words: string }>().words);
const { data, work } = openFolders(program);
// It is pretokenised, so its words can be counted here.
const task = taskNamed('tanaka-en-ja');
const out = join(work, 'model');

/** In operations a second, with both factors packed beforehand. */
function plainRate(): number {
  const { kernels, floats } = kernelsWithRoom(4 * SIDE * SIDE);
  let next = 0;
  const take = (length: number): number => (next += length) - length;
  const [factor, product] = [0, 1].map(() => new Matrix(take(SIDE * SIDE), SIDE, SIDE, SIDE, 0));
  floats.fill(1);
  const panels = packPanels(kernels, factor, 'columns', take);
  const began = performance.now();
  for (let round = 0; round < PRODUCTS; round++) multiply(kernels, product, panels, panels);
  return (2000 * PRODUCTS * SIDE ** 3) / (performance.now() - began);
}

async function secondsOn(threads: number): Promise<number> {
  const neural = { directions: ['left-to-right'], maxWords, epochs: 100 };
  const rerank = { size: 1, features: ['neural'], neural };
  const recipe = { extends: 'baseline', rules: { maxLength: 1 }, tuning: { rounds: 1 }, rerank };
  let seconds = NaN;
  const onProgress = (progress: Progress): void => {
    if (progress.type === 'stage' && progress.stage.includes('neural')) seconds = progress.seconds;
  };
  const [corpus, dev] = ['train', 'dev'].map((set) => stemOf(data, task, set));
  await train({ ...task, corpus, dev, out, recipe, threads, onProgress });
  return seconds;
}

/** Those of the layers alone, for each target word. */
async function operationsPerWord(): Promise<number> {
  const pairs = await trainingPairs(data, task);
  const [source, target] = [pairs.source, pairs.target].map((lines) =>
    sum(Array.from(lines, (line) => line.split(' ').length + 1)),
  );
  const { layers } = layOutWeights(unpack<StoredNetwork>((await loadModel(out)).buffers.network), 0);
  const sizeOf = (...names: (keyof typeof layers)[]): number =>
    sum(names.map((name) => layers[name].weights.rows * layers[name].weights.columns));
  const encoding = (sizeOf('forward', 'backward', 'keys') * source) / target;
  return OPERATIONS_PER_WEIGHT * (encoding + sizeOf('decoder', 'blend', 'classes'));
}

const plain = plainRate();
console.log(`A plain product: ${(plain / 1e9).toFixed(0)} billion operations a second`);
printRow(['Threads', 'Seconds', 'Words a second', "Share of a plain product's rate"], true);
for (const threads of [1, 2]) {
  const seconds = await secondsOn(threads);
  const share = (maxWords * (await operationsPerWord())) / seconds / plain / threads;
  printRow([threads, seconds.toFixed(1), (maxWords / seconds).toFixed(0), share.toFixed(2)]);
}
