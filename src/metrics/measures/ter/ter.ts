/** Translation edit rate (Snover et al. 2006) as sacreBLEU defines it. */
import {
  LONGEST_ALIGNED,
  type References,
  type Spell,
  type TextMetric,
  type WordMetric,
} from '../../metric.ts';
import { WordClasses } from '../word-classes.ts';
import { EditCounter } from './edit-counter.ts';

/** Against the reference that needs the fewest. */
const EDITS = 0;
const MEAN_REFERENCE_LENGTH = 1;

class Ter implements WordMetric {
  readonly size = 2;
  private readonly references: References;
  private readonly caseless: WordClasses;
  private readonly counter = new EditCounter();
  private loaded = -1;
  private wanted: Int32Array[] = [];

  constructor(references: References, spell: Spell) {
    this.references = references;
    this.caseless = new WordClasses(spell);
  }

  statistics(segment: number, hypothesis: Int32Array, out: Float64Array, at: number): void {
    if (segment !== this.loaded) this.wanted = this.references[segment].map((ids) => this.caseless.of(ids));
    this.loaded = segment;
    const words = this.caseless.of(hypothesis);
    let edits = Infinity;
    let length = 0;
    for (const reference of this.wanted) {
      edits = Math.min(edits, this.counter.count(words, reference));
      length += reference.length;
    }
    out[at + EDITS] = edits;
    out[at + MEAN_REFERENCE_LENGTH] = length / this.wanted.length;
  }

  /** Edits for each 100 words of reference. */
  score(sum: Float64Array): number {
    if (sum[MEAN_REFERENCE_LENGTH] > 0) return (100 * sum[EDITS]) / sum[MEAN_REFERENCE_LENGTH];
    return sum[EDITS] > 0 ? 100 : 0;
  }
}

export const ter: TextMetric = {
  label: 'TER',
  unit: 'word',
  tokenizer: 'none',
  caseless: true,
  lowerIsBetter: true,
  longest: LONGEST_ALIGNED,
  create: (references, { spell }) => new Ter(references, spell),
  settings: (tokenizer, { punctuation }) =>
    `tok:${tokenizer === 'none' ? 'tercom' : tokenizer}|norm:no${punctuation ? '|punct:yes' : ''}|asian:no`,
};
