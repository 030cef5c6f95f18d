import { range } from '../base/lists.ts';
import type { WordMetric } from '../metrics/metric.ts';
import { type CandidatePool, modelScore } from './pool.ts';

/** Finding weights under which the best-scoring candidates make the best translation of the dev set. */
export class TuningProblem {
  readonly candidates: CandidatePool;
  readonly metric: WordMetric;
  /** The sentences that count; one that is listed twice counts twice. */
  readonly sentences: number[];
  /** The `free` features that tell some sentence's candidates apart. The data says nothing of the others. */
  readonly varying: number[];
  private knownSpreads?: Float64Array;

  constructor(
    candidates: CandidatePool,
    metric: WordMetric,
    {
      sentences = range(candidates.starts.length - 1),
      free = range(candidates.featureCount),
    }: { sentences?: number[]; free?: number[] } = {},
  ) {
    this.candidates = candidates;
    this.metric = metric;
    this.sentences = sentences;
    this.varying = free.filter((feature) => sentences.some((sentence) => this.varies(feature, sentence)));
  }

  /** The share of the sentences in which a feature tells candidates apart. */
  reach(feature: number): number {
    return this.sentences.filter((sentence) => this.varies(feature, sentence)).length / this.sentences.length;
  }

  private varies(feature: number, sentence: number): boolean {
    const { starts, values, featureCount } = this.candidates;
    const first = values[starts[sentence] * featureCount + feature];
    for (let at = starts[sentence] + 1; at < starts[sentence + 1]; at++) {
      if (Math.abs(values[at * featureCount + feature] - first) > 1e-4) return true;
    }
    return false;
  }

  modelScore(candidate: number, weights: Float64Array): number {
    return modelScore(this.candidates, candidate, weights);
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

  /** Each sentence's best candidate, given every candidate's score. */
  winners(scores: Float64Array): number[] {
    const { starts } = this.candidates;
    return this.sentences.map((sentence) => {
      let best = starts[sentence];
      for (
        let candidate = best + 1, end = starts[sentence + 1], top = scores[best];
        candidate < end;
        candidate++
      ) {
        if (scores[candidate] > top) top = scores[(best = candidate)];
      }
      return best;
    });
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

  evaluateScores(scores: Float64Array): number {
    return this.metric.score(this.totals(this.winners(scores)));
  }

  evaluate(weights: Float64Array): number {
    return this.evaluateScores(this.modelScores(weights));
  }

  /** By feature: the change of weight that moves a sentence's scores by as much as they differ under `weights`. */
  units(weights: Float64Array): Float64Array {
    const scoreSpread = this.spread(this.modelScores(weights), 1, 0);
    return this.spreads.map((spread) => scoreSpread / spread);
  }

  /** By feature: how much its values typically differ within a sentence. */
  get spreads(): Float64Array {
    const { values, featureCount } = this.candidates;
    return (this.knownSpreads ??= new Float64Array(featureCount).map((_, at) =>
      this.spread(values, featureCount, at),
    ));
  }

  private spread(column: Float32Array | Float64Array, stride: number, offset: number): number {
    const { starts } = this.candidates;
    let squares = 0;
    for (const sentence of this.sentences) {
      const count = starts[sentence + 1] - starts[sentence];
      let [sum, sumOfSquares] = [0, 0];
      for (let at = starts[sentence]; at < starts[sentence + 1]; at++) {
        sum += column[at * stride + offset];
        sumOfSquares += column[at * stride + offset] ** 2;
      }
      squares += Math.max(0, sumOfSquares / count - (sum / count) ** 2);
    }
    return Math.sqrt(squares / this.sentences.length) + 1e-6;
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
