import type { References, TextMetric, WordMetric, Words } from './metric.ts';

export interface Term {
  definition: TextMetric;
  weight: number;
}

interface Part extends Term {
  metric: WordMetric;
  /** Room for this metric's own statistics. */
  sum: Float64Array;
}

class WeightedSum implements WordMetric {
  readonly size: number;
  private readonly parts: Part[];

  constructor(parts: Part[]) {
    this.parts = parts;
    this.size = parts.reduce((size, { metric }) => size + metric.size, 0);
  }

  statistics(segment: number, hypothesis: Int32Array, out: Float64Array, at: number): void {
    for (const { metric } of this.parts) {
      metric.statistics(segment, hypothesis, out, at);
      at += metric.size;
    }
  }

  score(all: Float64Array): number {
    let total = 0;
    let at = 0;
    for (const { definition, weight, metric, sum } of this.parts) {
      for (let own = 0; own < sum.length; own++) sum[own] = all[at++];
      total += weight * (definition.lowerIsBetter ? 100 - metric.score(sum) : metric.score(sum));
    }
    return total;
  }
}

/** Several metrics as one, where higher is better: an error rate counts as what it leaves of 100. */
export async function weightedSum(terms: Term[], references: References, words: Words): Promise<WordMetric> {
  const parts: Part[] = [];
  for (const term of terms) {
    const metric = await term.definition.create(references, words);
    if (terms.length === 1 && term.weight === 1 && !term.definition.lowerIsBetter) return metric;
    parts.push({ ...term, metric, sum: new Float64Array(metric.size) });
  }
  return new WeightedSum(parts);
}
