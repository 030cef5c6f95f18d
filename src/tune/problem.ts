import { range } from '../base/lists.ts';
import type { WordMetric } from '../metrics/metric.ts';
import type { Candidates } from './candidates.ts';

/** Finding weights under which the best-scoring candidates make the best translation of the dev set. */
export class TuningProblem {
  readonly candidates: Candidates;
  readonly metric: Pick<WordMetric, 'score'>;
  /** The sentences that count; one that is listed twice counts twice. */
  readonly sentences: number[];
  /** The features that tell some sentence's candidates apart. The data says nothing of the others. */
  readonly varying: number[];

  constructor(
    candidates: Candidates,
    metric: Pick<WordMetric, 'score'>,
    sentences = range(candidates.starts.length - 1),
  ) {
    this.candidates = candidates;
    this.metric = metric;
    this.sentences = sentences;
    const { starts, values, featureCount } = candidates;
    this.varying = range(featureCount).filter((feature) =>
      sentences.some((sentence) => {
        const first = values[starts[sentence] * featureCount + feature];
        for (let at = starts[sentence] + 1; at < starts[sentence + 1]; at++) {
          if (Math.abs(values[at * featureCount + feature] - first) > 1e-4) return true;
        }
        return false;
      }),
    );
  }

  modelScore(candidate: number, weights: Float64Array): number {
    const { values, featureCount } = this.candidates;
    let score = 0;
    for (let feature = 0, at = candidate * featureCount; feature < featureCount; feature++) {
      score += weights[feature] * values[at + feature];
    }
    return score;
  }

  /** Fills `scores` with every candidate's model score. */
  modelScores(weights: Float64Array, scores: Float64Array = new Float64Array(this.size)): Float64Array {
    for (let candidate = 0; candidate < scores.length; candidate++)
      scores[candidate] = this.modelScore(candidate, weights);
    return scores;
  }

  get size(): number {
    return this.candidates.starts[this.candidates.starts.length - 1];
  }

  best(sentence: number, weights: Float64Array): number {
    const { starts } = this.candidates;
    let best = starts[sentence];
    let bestScore = -Infinity;
    for (let candidate = starts[sentence]; candidate < starts[sentence + 1]; candidate++) {
      const score = this.modelScore(candidate, weights);
      if (score > bestScore) {
        best = candidate;
        bestScore = score;
      }
    }
    return best;
  }

  addStatistics(totals: Float64Array, candidate: number, times: number): void {
    const { statistics, statisticCount } = this.candidates;
    for (let n = 0; n < statisticCount; n++) totals[n] += times * statistics[candidate * statisticCount + n];
  }

  totals(chosen: number[]): Float64Array {
    const totals = new Float64Array(this.candidates.statisticCount);
    for (const candidate of chosen) this.addStatistics(totals, candidate, 1);
    return totals;
  }

  evaluate(weights: Float64Array): number {
    return this.metric.score(this.totals(this.sentences.map((sentence) => this.best(sentence, weights))));
  }

  /** Writes how much the metric moves for a unit of each statistic, near `totals`. */
  slopes(totals: Float64Array, slopes: Float64Array): void {
    for (let n = 0; n < totals.length; n++) {
      const total = totals[n];
      // Wide enough to round off the corner of the brevity penalty.
      const step = Math.max(0.002 * total, 0.01);
      totals[n] = total + step;
      const above = this.metric.score(totals);
      totals[n] = Math.max(0, total - step);
      slopes[n] = (above - this.metric.score(totals)) / (total + step - totals[n]);
      totals[n] = total;
    }
  }

  /** A candidate's worth to the metric, to first order. */
  gain(candidate: number, slopes: Float64Array): number {
    const { statistics, statisticCount } = this.candidates;
    let gain = 0;
    for (let n = 0, at = candidate * statisticCount; n < statisticCount; n++)
      gain += slopes[n] * statistics[at + n];
    return gain;
  }
}

/** Scales the varying weights so that their sizes sum to 1, which fixes the scale that pruning thresholds use. */
export function normalize(weights: Float64Array, varying: number[]): Float64Array {
  const size = varying.reduce((total, feature) => total + Math.abs(weights[feature]), 0);
  const scaled = weights.slice();
  if (size > 0) for (const feature of varying) scaled[feature] /= size;
  return scaled;
}
