import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import type { Spell } from '../metric.ts';

/** Numbers words so that those of one lower-cased and reduced form are equal. Each id is looked at once. */
export class WordClasses {
  /** The spelling of each class. A word without one is a class of its own, with a negative number. */
  readonly forms = new Vocabulary();
  private readonly spell: Spell;
  private readonly reduce?: (word: string) => string;
  // A hash table, as ids may be far apart.
  private readonly seen = new PairIndex();
  private readonly classes = new IntList();

  constructor(spell: Spell, reduce?: (word: string) => string) {
    this.spell = spell;
    this.reduce = reduce;
  }

  of(words: Int32Array): Int32Array {
    const classes = new Int32Array(words.length);
    for (let at = 0; at < words.length; at++) {
      const index = this.seen.add(words[at], 0);
      if (index === this.classes.length) this.classes.push(this.classify(words[at]));
      classes[at] = this.classes.items[index];
    }
    return classes;
  }

  private classify(id: number): number {
    const word = this.spell(id).toLowerCase();
    return word ? this.forms.add(this.reduce?.(word) ?? word) : -1 - id;
  }
}
