import { kernelsWithRoom } from '../../base/kernels.ts';
import { bitsOf, sum } from '../../base/lists.ts';
import * as layout from './hmm-layout.ts';
import * as buckets from './jumps.ts';

const { ENDS, FIXED_ROWS, JUMPS, MOVES, ROWS, STARTS } = layout;
const { BUCKETS, edgeBucket, FAR_AHEAD, FAR_BACK, FIRST, LAST, REACH, STAY } = buckets;

const rowWidth = (positions: number): number => 4 * Math.ceil(positions / 4) + 4;

function sumOf(floats: Float32Array, start: number, length: number): number {
  let total = 0;
  for (let at = start; at < start + length; at++) total += floats[at];
  return total;
}

/** The memory from `JUMPS` on, as far as it is the same for all sentences of this length. */
function describeMoves(jumps: Float64Array, linkProbability: number, positions: number): Float32Array {
  const width = rowWidth(positions);
  const floats = new Float32Array(ROWS + layout.MODEL_ROWS * width);
  floats.set(jumps.subarray(0, FIRST), JUMPS);
  const weightOf = (first: number, last: number): number => sum(jumps.subarray(first, last + 1));
  const firstTotal = weightOf(FIRST, edgeBucket(FIRST, positions - 1));
  const edgeWeight = (group: number, distance: number): number =>
    jumps[edgeBucket(group, distance)] / (distance > REACH ? positions - REACH - 1 : 1);
  for (let before = 0, after = positions - 1; before < positions; before++, after--) {
    const set = (row: number, value: number): number => (floats[ROWS + row * width + before] = value);
    set(layout.FIRSTS, (linkProbability * edgeWeight(FIRST, before)) / firstTotal);
    set(layout.LASTS, edgeWeight(LAST, after));
    set(
      layout.NORMALISERS,
      linkProbability / weightOf(Math.max(FAR_BACK, STAY - before), edgeBucket(STAY, after)),
    );
    if (before > REACH) set(layout.FAR_BACKS, jumps[FAR_BACK] / (before - REACH));
    if (after > REACH) set(layout.FAR_AHEADS, jumps[FAR_AHEAD] / (after - REACH));
  }
  const inside = ROWS + layout.INSIDE * width;
  bitsOf(floats).fill(-1, inside, inside + positions);
  return floats.subarray(JUMPS);
}

/** Floats enough for a pair of 250 words a side. */
const USUAL_ROOM = 2 ** 18;

/** It holds nothing between calls, so one serves the whole thread. */
let workspace: ReturnType<typeof kernelsWithRoom> | undefined;

/**
 * Forward-backward for one direction of the alignment HMM (Vogel et al. 1996), in time proportional to the
 * number of cells. Each word either links to a position or, as in Och and Ney 2003, is left to the null word
 * and keeps the place of the last link. Both ways of being at a place have the same future, so they share a
 * state.
 */
export class Hmm {
  /** Expected uses of each bucket, summed over all calls of `infer`. */
  readonly counts = new Float64Array(BUCKETS);
  private readonly jumps: Float64Array;
  private readonly nullProbability: number;
  private readonly movesByLength: Float32Array[] = [];

  constructor(jumps: Float64Array, nullProbability: number) {
    this.jumps = jumps;
    this.nullProbability = nullProbability;
  }

  /** Turns one direction of a `Grid` from word probabilities into link probabilities. */
  infer(values: Float32Array, positions: number, words: number): void {
    const { jumps, nullProbability, counts } = this;
    const width = rowWidth(positions);
    const cells = (positions + 1) * (words + 1);
    const start = ROWS + (FIXED_ROWS + 2 * (words + 1)) * width;
    // The last vector of the last word may reach past its cells.
    const needed = start + cells + 3;
    if (!workspace || workspace.floats.length < needed)
      workspace = kernelsWithRoom(Math.max(2 * needed, USUAL_ROOM));
    const { floats, kernels } = workspace;
    floats.set(
      (this.movesByLength[positions] ??= describeMoves(jumps, 1 - nullProbability, positions)),
      JUMPS,
    );
    floats.set(values.subarray(0, cells), start);
    kernels.inferLinks(start, positions, words, width, nullProbability);
    values.set(floats.subarray(start, start + cells));

    for (let bucket = 0; bucket < FIRST; bucket++) counts[bucket] += sumOf(floats, MOVES + 4 * bucket, 4);
    const starts = ROWS + STARTS * width;
    const ends = ROWS + ENDS * width;
    const near = Math.min(positions, REACH + 1);
    for (let distance = 0; distance < near; distance++) {
      counts[FIRST + distance] += floats[starts + distance];
      counts[LAST + distance] += floats[ends + positions - 1 - distance];
    }
    counts[FIRST + REACH + 1] += sumOf(floats, starts + near, positions - near);
    counts[LAST + REACH + 1] += sumOf(floats, ends, positions - near);
  }
}
