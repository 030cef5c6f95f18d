import { PairIndex } from '../../base/pair-index.ts';
import type { NgramModel } from '../../lm/ngram-model.ts';
import type { WordCache } from '../../search/features/corrections.ts';

/** Imagined words that no correction has, in all and after each word, so that a few corrections count for little. */
const PRIOR_WORDS = 500;
const PRIOR_FOLLOWERS = 0.5;
/** The corrections' share in a mixture with the language model. */
const SHARE = 0.01;

const ALONE = -1;
const LEADING = -2;

/** Counts of the corrections' target words and pairs of words (Kuhn and De Mori 1990). */
export class CorrectionCache implements WordCache {
  private readonly model: NgramModel;
  private readonly index = new PairIndex();
  // By entry of the index.
  private readonly counts: number[] = [];
  private readonly probabilities: number[] = [];
  private total = 0;

  constructor(model: NgramModel) {
    this.model = model;
  }

  /** A `change` of -1 takes a sentence back. */
  count(words: Int32Array, change: number): void {
    this.total += change * words.length;
    words.forEach((word, at) => {
      this.add(ALONE, word, change);
      if (at === 0) return;
      this.add(words[at - 1], word, change);
      this.add(LEADING, words[at - 1], change);
    });
  }

  leads(word: number): boolean {
    return this.countOf(LEADING, word) > 0;
  }

  wordGain(word: number): number {
    const entry = this.index.find(ALONE, word);
    return entry < 0 ? 0 : this.gain(entry, this.total + PRIOR_WORDS);
  }

  pairGain(before: number, word: number): number {
    const entry = this.index.find(before, word);
    return entry < 0 ? 0 : this.gain(entry, this.countOf(LEADING, before) + PRIOR_FOLLOWERS);
  }

  private gain(entry: number, chances: number): number {
    return Math.log1p((SHARE * this.counts[entry]) / chances / this.probabilities[entry]);
  }

  private countOf(before: number, word: number): number {
    const entry = this.index.find(before, word);
    return entry < 0 ? 0 : this.counts[entry];
  }

  private add(before: number, word: number, change: number): void {
    const { model } = this;
    const entry = this.index.add(before, word);
    if (entry === this.counts.length) {
      if (before >= 0) model.score(model.emptyState, before);
      this.probabilities.push(Math.exp(model.score(before >= 0 ? model.state : model.emptyState, word)));
      this.counts.push(0);
    }
    this.counts[entry] += change;
  }
}
