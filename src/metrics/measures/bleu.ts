/** BLEU (Papineni et al. 2002), with the smoothing of mteval-v13a that sacreBLEU also uses. */
import { range } from '../../base/lists.ts';
import type { References, TextMetric, WordMetric } from '../metric.ts';
import { NgramMatcher } from './ngram-matcher.ts';

export const BLEU_ORDER = 4;
export const HYPOTHESIS_LENGTH = 0;
/** The length of the closest reference; ties go to the shorter. */
export const REFERENCE_LENGTH = 1;
/** For n-grams of n words, the matches are at `MATCHES + 2 * (n - 1)` and the total at `TOTAL + 2 * (n - 1)`. */
export const MATCHES = 2;
export const TOTAL = 3;

function closestLength(references: readonly Int32Array[], length: number): number {
  let closest = references[0].length;
  for (let index = 1; index < references.length; index++) {
    const other = references[index].length;
    const gain = Math.abs(closest - length) - Math.abs(other - length);
    if (gain > 0 || (gain === 0 && other < closest)) closest = other;
  }
  return closest;
}

function brevityPenalty(sum: Float64Array): number {
  if (sum[HYPOTHESIS_LENGTH] >= sum[REFERENCE_LENGTH]) return 1;
  return Math.exp(1 - sum[REFERENCE_LENGTH] / sum[HYPOTHESIS_LENGTH]);
}

/** The first length without a match is granted half of one, the second a quarter, and so on. */
function precision(sum: Float64Array, index: number): number {
  const total = sum[TOTAL + 2 * index];
  if (sum[MATCHES] <= 0 || total <= 0) return 0;
  if (sum[MATCHES + 2 * index] > 0) return sum[MATCHES + 2 * index] / total;
  let granted = 1;
  for (let lower = 1; lower <= index; lower++) if (sum[MATCHES + 2 * lower] <= 0) granted /= 2;
  return granted / total;
}

export class Bleu implements WordMetric {
  readonly size = MATCHES + 2 * BLEU_ORDER;
  private readonly references: References;
  private readonly matcher = new NgramMatcher(BLEU_ORDER);
  private loaded = -1;

  constructor(references: References) {
    this.references = references;
  }

  statistics(segment: number, hypothesis: Int32Array, out: Float64Array, at: number): void {
    const references = this.references[segment];
    if (segment !== this.loaded) this.matcher.load(references);
    this.loaded = segment;
    const matches = this.matcher.match(hypothesis);
    out[at + HYPOTHESIS_LENGTH] = hypothesis.length;
    out[at + REFERENCE_LENGTH] = closestLength(references, hypothesis.length);
    for (let index = 0; index < BLEU_ORDER; index++) {
      out[at + MATCHES + 2 * index] = matches[index];
      out[at + TOTAL + 2 * index] = Math.max(0, hypothesis.length - index);
    }
  }

  /** From 0 to 100. */
  score(sum: Float64Array): number {
    let product = 1;
    for (let index = 0; index < BLEU_ORDER; index++) product *= precision(sum, index);
    return 100 * brevityPenalty(sum) * product ** (1 / BLEU_ORDER);
  }
}

export const bleu: TextMetric = {
  label: 'BLEU',
  unit: 'word',
  create: (references) => new Bleu(references),
  settings: (tokenizer) => `eff:no|tok:${tokenizer}|smooth:exp`,
  details(sum) {
    const precisions = range(BLEU_ORDER).map((index) => (100 * precision(sum, index)).toFixed(1));
    const [length, wanted] = [sum[HYPOTHESIS_LENGTH], sum[REFERENCE_LENGTH]];
    const ratio = wanted > 0 ? length / wanted : 0;
    const brevity = `BP = ${brevityPenalty(sum).toFixed(3)} ratio = ${ratio.toFixed(3)}`;
    return `${precisions.join('/')} (${brevity} hyp_len = ${length} ref_len = ${wanted})`;
  },
};
