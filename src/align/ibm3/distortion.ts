/**
 * Model 3's d(word | position, both lengths). A table over all four is mostly unseen, so cells share weights:
 * by the part of its sentence that the position is in, and by how far the word lies from the diagonal.
 */
const ZONES = 5;
const REACH = 15;
const OFFSETS = 2 * REACH + 1;
export const DISTORTION_BUCKETS = ZONES * OFFSETS;

/** The bucket of a word that lies on the diagonal. */
function centreBucket(position: number, positions: number): number {
  return Math.floor((ZONES * (position - 0.5)) / positions) * OFFSETS + REACH;
}

function diagonalWord(position: number, positions: number, words: number): number {
  return Math.floor((words * (position - 0.5)) / positions) + 1;
}

function clip(offset: number): number {
  return Math.max(-REACH, Math.min(REACH, offset));
}

/** Multiplies each cell by its distortion probability. The null word's words land anywhere alike. */
export function distort(values: Float64Array, positions: number, words: number, weights: Float64Array): void {
  const width = positions + 1;
  for (let word = 1; word <= words; word++) values[word * width] /= words;
  for (let position = 1; position <= positions; position++) {
    const centre = centreBucket(position, positions);
    const diagonal = diagonalWord(position, positions, words);
    let total = 0;
    for (let word = 1; word <= words; word++) total += weights[centre + clip(word - diagonal)];
    const scale = 1 / total;
    for (let word = 1; word <= words; word++) {
      values[word * width + position] *= scale * weights[centre + clip(word - diagonal)];
    }
  }
}

/** By bucket: the links expected in it, and those that it would get if words landed anywhere alike. */
export interface DistortionCounts {
  placed: Float64Array;
  chance: Float64Array;
}

export function countDistortions(
  links: Float32Array,
  positions: number,
  words: number,
  { placed, chance }: DistortionCounts,
): void {
  const width = positions + 1;
  for (let position = 1; position <= positions; position++) {
    const centre = centreBucket(position, positions);
    const diagonal = diagonalWord(position, positions, words);
    let total = 0;
    for (let word = 1; word <= words; word++) total += links[word * width + position];
    const even = total / words;
    for (let word = 1; word <= words; word++) {
      const bucket = centre + clip(word - diagonal);
      placed[bucket] += links[word * width + position];
      chance[bucket] += even;
    }
  }
}

/** Dividing by chance keeps a bucket that only long sentences have from looking unlikely. */
export function estimateDistortions({ placed, chance }: DistortionCounts): Float64Array {
  return placed.map((count, bucket) => (count + 1) / (chance[bucket] + 1));
}
