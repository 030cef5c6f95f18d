import type { Grid } from './grid.ts';

function normaliseRows(values: Float64Array, positions: number, words: number): void {
  const width = positions + 1;
  for (let row = width; row <= words * width; row += width) {
    let total = 0;
    for (let at = row; at < row + width; at++) total += values[at];
    const scale = 1 / total;
    for (let at = row; at < row + width; at++) values[at] *= scale;
  }
}

/** Link probabilities under IBM Model 1, for which every position is as likely as any other. */
export function inferIbm1({ forward, reverse, sourceLength, targetLength }: Grid): void {
  normaliseRows(forward, sourceLength, targetLength);
  normaliseRows(reverse, targetLength, sourceLength);
}
