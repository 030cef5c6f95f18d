/** What a network reads at each step of training. */
import { linkSource, linkTarget } from '../align/links.ts';
import { range } from '../base/lists.ts';
import type { Random } from '../base/random.ts';
import {
  sequenceAt,
  sequenceCount,
  sequenceLength,
  SequenceList,
  type Sequences,
} from '../base/sequences.ts';
import type { NeuralSettings } from './settings.ts';

/** A batch is dealt into so many lanes, whose gradients Adam's kernel adds up. Each can have a thread. */
export const LANES = 2;
/** A batch's words grow as the root of all that are read: a short training needs the steps, and a long one the speed. */
const BATCH_SCALE = 0.25;
/** Products are quickest on rows that come in fours. */
const BATCH_PAIRS = 4 * LANES;

export interface NeuralCorpus {
  source: Sequences;
  target: Sequences;
  links: Sequences;
}

/** A sentence's end counts as a word. */
export const wordsInEpoch = (target: Sequences): number => target.items.length + sequenceCount(target);

/** Every batch of the whole training, in order. A batch's pairs have about the same length. */
export function planBatches(
  target: Sequences,
  { epochs, maxWords, leastEpochs }: NeuralSettings,
  random: Random,
): number[][] {
  const wordsOf = (pair: number): number => sequenceLength(target, pair) + 1;
  const plan: number[][] = [];
  const epoch = wordsInEpoch(target);
  let left = Math.max(leastEpochs * epoch, Math.min(maxWords, epochs * epoch));
  const batchWords = BATCH_SCALE * Math.sqrt(left);
  while (left > 0) {
    const blurred = range(sequenceCount(target)).map((pair) => wordsOf(pair) * random.between(1, 1.5));
    const batches: number[][] = [];
    let words = Infinity;
    for (const pair of range(blurred.length).sort((a, b) => blurred[a] - blurred[b])) {
      if (words >= batchWords && (batches.at(-1)?.length ?? 0) % BATCH_PAIRS === 0) {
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
export function guidePositions(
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
