/** Indexed by segment, then by reference. Words match when their ids are equal, `UNKNOWN` included. */
export type References = readonly (readonly Int32Array[])[];

/** A metric built over all the references of a test set. Higher scores are better. */
export interface WordMetric {
  /** How many statistics a segment has. They add up over segments. */
  readonly size: number;
  /** Overwrites `size` values of `out` from `at`. Quickest when calls for one segment come in a row. */
  statistics(segment: number, hypothesis: Int32Array, out: Float64Array, at: number): void;
  /** Allocates nothing. */
  score(sum: Float64Array): number;
}

/** How a metric applies to text, and how it is reported. */
export interface TextMetric {
  label: string;
  /** What the ids stand for. Characters are code points, without whitespace and whatever the tokeniser. */
  unit: 'word' | 'character';
  create(references: References): WordMetric;
  /** The metric's own fields of the signature. */
  settings(tokenizer: string): string;
  /** The figures behind a score, for people. */
  details?(sum: Float64Array): string;
}

/** Adds up the statistics of the given segments, which `statistics` holds one after another. */
export function sumStatistics(
  statistics: Float64Array,
  size: number,
  segments: ArrayLike<number>,
): Float64Array {
  const sum = new Float64Array(size);
  for (let index = 0; index < segments.length; index++) {
    const start = segments[index] * size;
    for (let at = 0; at < size; at++) sum[at] += statistics[start + at];
  }
  return sum;
}
