/** chrF (Popović 2015) as sacreBLEU defines it: an F-score over n-grams of characters. */
import type { References, TextMetric, WordMetric } from '../metric.ts';
import { NgramMatcher } from './ngram-matcher.ts';

const ORDER = 6;
/** Recall counts this many times as much as precision. */
const BETA = 2;
// Each n-gram length has these three statistics.
const HYPOTHESIS_TOTAL = 0;
const REFERENCE_TOTAL = 1;
const MATCHES = 2;
const STRIDE = 3;

class Chrf implements WordMetric {
  readonly size = STRIDE * ORDER;
  private readonly references: References;
  private readonly matcher = new NgramMatcher(ORDER);
  private readonly candidate = new Float64Array(this.size);

  constructor(references: References) {
    this.references = references;
  }

  /** A segment is scored against the one reference that suits it best. */
  statistics(segment: number, hypothesis: Int32Array, out: Float64Array, at: number): void {
    const { matcher, candidate } = this;
    let best = -1;
    for (const reference of this.references[segment]) {
      matcher.load([reference]);
      const matches = matcher.match(hypothesis);
      for (let index = 0; index < ORDER; index++) {
        const wanted = Math.max(0, reference.length - index);
        candidate[STRIDE * index + HYPOTHESIS_TOTAL] =
          wanted > 0 ? Math.max(0, hypothesis.length - index) : 0;
        candidate[STRIDE * index + REFERENCE_TOTAL] = wanted;
        candidate[STRIDE * index + MATCHES] = matches[index];
      }
      const score = this.score(candidate);
      if (score > best) out.set(candidate, at);
      best = Math.max(best, score);
    }
  }

  score(sum: Float64Array): number {
    let precision = 0;
    let recall = 0;
    let lengths = 0;
    for (let at = 0; at < this.size && sum[at + HYPOTHESIS_TOTAL] > 0; at += STRIDE) {
      precision += sum[at + MATCHES] / sum[at + HYPOTHESIS_TOTAL];
      recall += sum[at + MATCHES] / sum[at + REFERENCE_TOTAL];
      lengths++;
    }
    if (precision === 0) return 0;
    precision /= lengths;
    recall /= lengths;
    return 100 * (((1 + BETA ** 2) * precision * recall) / (BETA ** 2 * precision + recall));
  }
}

export const chrf: TextMetric = {
  label: `chrF${BETA}`,
  unit: 'character',
  create: (references) => new Chrf(references),
  settings: () => `eff:yes|nc:${ORDER}|nw:0|space:no`,
};
