/** NIST (Doddington 2002) as mteval-v13a defines it: matches weighted by the information they carry. */
import { withRoom } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import type { References, TextMetric, WordMetric } from '../metric.ts';
import { countNgrams, NgramMatcher, ROOT } from './ngram-matcher.ts';

const ORDER = 5;
const HYPOTHESIS_LENGTH = 0;
const MEAN_REFERENCE_LENGTH = 1;
// These two repeat for each n-gram length.
const INFORMATION = 2;
const TOTAL = 3;
/** Halves the score of output that has two-thirds of the references' length. */
const BETA = Math.LN2 / Math.log(1.5) ** 2;

export class Nist implements WordMetric {
  readonly size = INFORMATION + 2 * ORDER;
  private readonly references: References;
  private readonly matcher = new NgramMatcher(ORDER);
  // The n-grams of the whole test set.
  private readonly ngrams = new PairIndex();
  private readonly counts: Int32Array = new Int32Array(0);
  private readonly wordCount: number = 0;
  // The loaded segment; the arrays are indexed by the matcher's nodes.
  private loaded = -1;
  private meanLength = 0;
  private ngramOfNode = new Int32Array(0);
  private information = new Float64Array(0);

  constructor(references: References) {
    this.references = references;
    for (const reference of references.flat()) {
      this.counts = countNgrams(reference, ORDER, this.ngrams, this.counts);
      this.wordCount += reference.length;
    }
  }

  statistics(segment: number, hypothesis: Int32Array, out: Float64Array, at: number): void {
    if (segment !== this.loaded) this.load(segment);
    const information = this.matcher.match(hypothesis, this.information);
    out[at + HYPOTHESIS_LENGTH] = hypothesis.length;
    out[at + MEAN_REFERENCE_LENGTH] = this.meanLength;
    for (let index = 0; index < ORDER; index++) {
      out[at + INFORMATION + 2 * index] = information[index];
      out[at + TOTAL + 2 * index] = Math.max(0, hypothesis.length - index);
    }
  }

  score(sum: Float64Array): number {
    let score = 0;
    for (let index = 0; index < ORDER; index++) {
      score += sum[INFORMATION + 2 * index] / Math.max(1, sum[TOTAL + 2 * index]);
    }
    if (sum[HYPOTHESIS_LENGTH] >= sum[MEAN_REFERENCE_LENGTH]) return score;
    if (sum[HYPOTHESIS_LENGTH] <= 0) return 0;
    return score * Math.exp(-BETA * Math.log(sum[HYPOTHESIS_LENGTH] / sum[MEAN_REFERENCE_LENGTH]) ** 2);
  }

  private load(segment: number): void {
    const { matcher, ngrams, counts } = this;
    const references = this.references[segment];
    this.loaded = segment;
    this.meanLength = references.reduce((total, { length }) => total + length, 0) / references.length;
    matcher.load(references);
    const { firsts, seconds, size } = matcher.trie;
    this.ngramOfNode = withRoom(this.ngramOfNode, size);
    this.information = withRoom(this.information, size);
    for (let node = 0; node < size; node++) {
      const prefix = firsts[node] === ROOT ? ROOT : this.ngramOfNode[firsts[node]];
      const ngram = (this.ngramOfNode[node] = ngrams.find(prefix, seconds[node]));
      this.information[node] = Math.log2((prefix === ROOT ? this.wordCount : counts[prefix]) / counts[ngram]);
    }
  }
}

export const nist: TextMetric = {
  label: 'NIST',
  unit: 'word',
  create: (references) => new Nist(references),
  settings: (tokenizer) => `tok:${tokenizer}`,
};
