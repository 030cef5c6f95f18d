/**
 * The HMM's distortion model: a weight for each bucket, in three groups. A move of up to `REACH` positions
 * has a bucket of its own; longer ones share a bucket, whose weight is spread evenly over the positions that
 * fall in it in the sentence at hand (Liang et al. 2006). Stored aligners depend on this layout.
 */
export const REACH = 3;

// Moves from one link to the next: a move by d, from -REACH to REACH, is bucket `STAY + d`.
export const FAR_BACK = 0;
export const STAY = REACH + 1;
export const FAR_AHEAD = STAY + REACH + 1;
// The first link's distance from the first position, and the last link's from the last: 0 to REACH, or more.
export const FIRST = FAR_AHEAD + 1;
export const LAST = FIRST + REACH + 2;
export const BUCKETS = LAST + REACH + 2;

export function edgeBucket(group: number, distance: number): number {
  return group + Math.min(distance, REACH + 1);
}

/** Each group's counts as a distribution, with one added to each so that no move becomes impossible. */
export function estimateJumps(counts: Float64Array): Float64Array {
  const jumps = counts.map((count) => count + 1);
  for (const group of [jumps.subarray(0, FIRST), jumps.subarray(FIRST, LAST), jumps.subarray(LAST)]) {
    const total = group.reduce((sum, count) => sum + count);
    group.set(group.map((count) => count / total));
  }
  return jumps;
}
