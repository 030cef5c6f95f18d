import { UNKNOWN } from '../text/vocabulary.ts';
import { Grid } from './grid.ts';
import { type LexiconFields, lowerBound } from './lexicon.ts';
import type { Shard, WordPairs } from './shard.ts';

/** As `lowerBound`. Doubling strides keep the cost in step with the shard, however large the lexicon is. */
function gallop(sorted: Int32Array, value: number, low: number, high: number): number {
  let stride = 1;
  for (; low + stride <= high && sorted[low + stride - 1] < value; stride *= 2) low += stride;
  return lowerBound(sorted, value, low, Math.min(high, low + stride - 1));
}

/** The forward and reverse probability of each word pair, side by side. */
export function lookUp({ sources, starts, targets }: WordPairs, lexicon: LexiconFields): Float32Array {
  const { targets: listed, forward, reverse, forwardFloors, reverseFloors } = lexicon;
  const probabilities = new Float32Array(2 * targets.length);
  for (let row = 0; row < sources.length; row++) {
    const source = sources[row] < forwardFloors.length ? sources[row] : UNKNOWN;
    const end = lexicon.starts[source + 1];
    const floor = forwardFloors[source];
    let entry = lexicon.starts[source];
    for (let pair = starts[row], last = starts[row + 1]; pair < last; pair++) {
      const target = targets[pair];
      if (entry < end && listed[entry] < target) entry = gallop(listed, target, entry + 1, end);
      if (entry < end && listed[entry] === target) {
        probabilities[2 * pair] = forward[entry];
        probabilities[2 * pair + 1] = reverse[entry++];
      } else {
        probabilities[2 * pair] = floor;
        probabilities[2 * pair + 1] = reverseFloors[target < reverseFloors.length ? target : UNKNOWN];
      }
    }
  }
  return probabilities;
}

/** Steps through a shard, filling `grid` with each sentence pair's word probabilities. */
export class ShardReader {
  readonly grid = new Grid();
  /** Where the current pair begins in the shard's cells. */
  firstCell = 0;
  private nextCell = 0;
  private nextPair = 0;
  private readonly shard: Shard;
  private readonly probabilities: Float32Array;

  constructor(shard: Shard, lexicon: LexiconFields) {
    this.shard = shard;
    this.probabilities = lookUp(shard, lexicon);
  }

  /** False after the last pair. A pair that cannot be aligned has lengths of zero. */
  next(): boolean {
    const { grid, probabilities } = this;
    const { sourceLengths, targetLengths, cells } = this.shard;
    if (this.nextPair === sourceLengths.length) return false;
    grid.resize(sourceLengths[this.nextPair], targetLengths[this.nextPair++]);
    const { forward, reverse, sourceLength, targetLength } = grid;
    if (sourceLength === 0) return true;
    const first = (this.firstCell = this.nextCell);
    for (let source = 0, cell = 0; source <= sourceLength; source++) {
      for (let target = 0; target <= targetLength; target++, cell++) {
        const pair = cells[first + cell];
        forward[target * (sourceLength + 1) + source] = probabilities[2 * pair];
        reverse[cell] = probabilities[2 * pair + 1];
      }
    }
    this.nextCell += (sourceLength + 1) * (targetLength + 1);
    return true;
  }
}
