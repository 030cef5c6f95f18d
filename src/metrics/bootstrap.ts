/** Paired bootstrap resampling (Koehn 2004), with sacreBLEU's interval and p-value. */
import { sum } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { sumStatistics, type WordMetric } from './metric.ts';

export interface Sampling {
  samples: number;
  seed: number;
}

const meanOf = (values: Float64Array): number => sum(values) / values.length;

/** Scores of test sets drawn with replacement. One seed draws the same segments for every system. */
export function resample(
  metric: WordMetric,
  statistics: Float64Array,
  { samples, seed }: Sampling,
): Float64Array {
  const random = new Random(seed);
  const segments = new Int32Array(statistics.length / metric.size);
  return Float64Array.from({ length: samples }, () => {
    for (let at = 0; at < segments.length; at++) segments[at] = random.below(segments.length);
    return metric.score(sumStatistics(statistics, metric.size, segments));
  });
}

/** The mean, and half the width of the range that holds the central 95%. */
export function interval(scores: Float64Array): { mean: number; margin: number } {
  const sorted = scores.toSorted();
  const tail = Math.floor(sorted.length / 40);
  return { mean: meanOf(scores), margin: (sorted[sorted.length - 1 - tail] - sorted[tail]) / 2 };
}

/** How often chance gives a gap as wide as `difference`. Any gap is as wide as none, so equal scores get 1. */
export function pValue(baseline: Float64Array, other: Float64Array, difference: number): number {
  const gaps = other.map((score, sample) => Math.abs(score - baseline[sample]));
  const centre = meanOf(gaps);
  const asWide = difference === 0 ? gaps : gaps.filter((gap) => gap - centre >= Math.abs(difference));
  return (asWide.length + 1) / (gaps.length + 1);
}
