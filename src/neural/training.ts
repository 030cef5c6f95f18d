import { linkSource, linkTarget } from '../align/links.ts';
import { KernelMemory } from '../base/kernel-memory.ts';
import { range } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import {
  selectSequences,
  sequenceAt,
  sequenceCount,
  sequenceLength,
  SequenceList,
  type Sequences,
} from '../base/sequences.ts';
import { Lstm } from './lstm.ts';
import { countParameters, layOutWeights, type NetworkFields } from './lstm-weights.ts';
import type { Matrix } from './matrix.ts';
import type { NeuralSettings } from './settings.ts';
import { Tape } from './tape.ts';
import { BOUNDARY, classifyRanks, RARE, rankWords } from './word-ranks.ts';

const CLASSES = 128;
const BATCH_WORDS = 400;
const WARM_UP_STEPS = 100;
const GUIDE_WEIGHT = 0.5;
/** A word's vector is seldom touched, so it takes larger steps. */
const WORD_RATE = 3;
/** Decay touches every word's vector, so that of several steps is applied at once. */
const DECAY_STEPS = 20;

export interface NeuralCorpus {
  source: Sequences;
  target: Sequences;
  links: Sequences;
}

/** Adam's two running means for each parameter. */
export interface Moments {
  moments: Float32Array;
}

export function initialNetwork(
  { source, target }: NeuralCorpus,
  size: number,
  rightToLeft: boolean,
  seed: number,
): NetworkFields {
  const pairs = sequenceCount(source);
  const { ranks: targetRanks, counts } = rankWords(target.items, pairs);
  const sources = rankWords(source.items, pairs);
  const sizes = { size, sourceCount: sources.counts.length, classStarts: classifyRanks(counts, CLASSES) };
  const parameters = new Float32Array(countParameters(sizes));
  const { sourceWords, layers, output } = layOutWeights(sizes, 0);
  const random = new Random(seed, Number(rightToLeft));
  const scatter = (matrix: Matrix, reach: number): void => {
    for (let row = 0; row < matrix.rows; row++) {
      for (let at = matrix.row(row); at < matrix.row(row) + matrix.columns; at++)
        parameters[at] = random.between(-reach, reach);
    }
  };
  for (const words of [sourceWords, output.words]) scatter(words, 0.2);
  for (const { weights } of Object.values(layers)) scatter(weights, Math.sqrt(3 / weights.rows));
  counts.forEach((count, rank) => (parameters[output.words.row(rank) + size] = Math.log(count + 1)));
  return { ...sizes, rightToLeft, sourceRanks: sources.ranks, targetRanks, parameters };
}

/** Every batch of the whole training, in order. A batch's pairs have about the same length. */
export function planBatches(
  target: Sequences,
  { epochs, maxWords, leastEpochs }: NeuralSettings,
  random: Random,
): number[][] {
  const wordsOf = (pair: number): number => sequenceLength(target, pair) + 1;
  const plan: number[][] = [];
  const epoch = target.items.length + sequenceCount(target);
  let left = Math.max(leastEpochs * epoch, Math.min(maxWords, epochs * epoch));
  while (left > 0) {
    const blurred = range(sequenceCount(target)).map((pair) => wordsOf(pair) * random.between(1, 1.5));
    const batches: number[][] = [];
    let words = Infinity;
    for (const pair of range(blurred.length).sort((a, b) => blurred[a] - blurred[b])) {
      // Products are quickest on rows that come in fours.
      if (words >= BATCH_WORDS && (batches.at(-1)?.length ?? 0) % 4 === 0) {
        batches.push([]);
        words = 0;
      }
      batches[batches.length - 1].push(pair);
      words += wordsOf(pair);
    }
    for (const batch of random.shuffle(batches)) {
      if (left > 0) plan.push(batch);
      for (const pair of batch) left -= wordsOf(pair);
    }
  }
  return plan;
}

/** Each target word's first linked source word, and the source's end for the target's. */
function guidePositions(
  { source, target, links }: NeuralCorpus,
  batch: number[],
  rightToLeft: boolean,
): Sequences {
  const all = new SequenceList();
  for (const pair of batch) {
    const positions = new Int32Array(sequenceLength(target, pair)).fill(-1);
    for (const link of sequenceAt(links, pair).toReversed()) positions[linkTarget(link)] = linkSource(link);
    all.items.append(rightToLeft ? positions.reverse() : positions);
    all.items.push(sequenceLength(source, pair));
    all.close();
  }
  return all.view();
}

/** Moves every layer, but of the word vectors only those that the batch can have touched. */
function update(network: Lstm, sources: Sequences, targets: Sequences, rate: number): void {
  const { fields, memory } = network;
  const { sourceWords, layers, output } = network.weights;
  const move = (matrix: Matrix, by: number): void =>
    memory.kernels.adam(matrix.start, matrix.rows * matrix.stride, matrix.toGradient, by);
  for (const { weights, bias } of Object.values(layers))
    for (const matrix of [weights, bias]) move(matrix, rate);
  for (const rank of new Set([BOUNDARY, ...sources.items.map((word) => fields.sourceRanks[word] ?? RARE)])) {
    move(sourceWords.sliceRows(rank, rank + 1), WORD_RATE * rate);
  }
  for (const group of new Set([
    BOUNDARY,
    ...targets.items.map((word) => output.classOf[fields.targetRanks[word]]),
  ])) {
    move(output.words.sliceRows(output.classStarts[group], output.classStarts[group + 1]), WORD_RATE * rate);
  }
}

/** Trains through one of `slice.count` equal stretches of the plan. The rate falls to zero over all of them. */
export function trainNetwork(
  state: NetworkFields & Partial<Moments>,
  corpus: NeuralCorpus,
  settings: NeuralSettings,
  slice: { index: number; count: number; seed: number },
): { network: NetworkFields; adam: Moments } {
  const { moments = [], ...fields } = state;
  // The parameters are followed by as many gradients, means and mean squares.
  const count = fields.parameters.length;
  const memory = KernelMemory.keeping(4 * count);
  const start = memory.kept;
  const momentsStart = start + 2 * count;
  memory.floats.set(fields.parameters, start);
  memory.floats.set(moments, momentsStart);
  const network = new Lstm(fields, { memory, weights: layOutWeights(fields, start) });
  const seeds = [slice.seed, Number(fields.rightToLeft)];
  const plan = planBatches(corpus.target, settings, new Random(...seeds));
  const tape = new Tape(memory, { random: new Random(...seeds, slice.index), dropout: settings.dropout });
  const [first, end] = [slice.index, slice.index + 1].map((at) =>
    Math.floor((at * plan.length) / slice.count),
  );
  for (let step = first; step < end; step++) {
    const left = 1 - step / plan.length;
    const [sources, targets] = [corpus.source, corpus.target].map((side) =>
      selectSequences(side, plan[step]),
    );
    const guide = {
      positions: guidePositions(corpus, plan[step], fields.rightToLeft),
      weight: GUIDE_WEIGHT * left,
    };
    network.loss(tape, sources, targets, guide);
    tape.backward();
    tape.clear();
    update(network, sources, targets, settings.rate * Math.min(left, (step + 1) / WARM_UP_STEPS));
    if (step % DECAY_STEPS > 0) continue;
    const kept = (1 - settings.decay * settings.rate * left) ** DECAY_STEPS;
    memory.kernels.addScaled(start, start, kept - 1, count);
  }
  return {
    network: { ...fields, parameters: memory.floats.slice(start, start + count) },
    adam: { moments: memory.floats.slice(momentsStart, momentsStart + 2 * count) },
  };
}
