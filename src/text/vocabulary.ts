import { IntColumn, type Ints, packInts } from '../base/columns/ints.ts';
import { hashText, tableSize } from '../base/hash.ts';
import { withRoom } from '../base/lists.ts';

// These ids have no spelling, so no text can be mistaken for them.
export const UNKNOWN = 0;
export const SENTENCE_START = 1;
export const SENTENCE_END = 2;
/** Nothing: the aligner's null word, and a lattice arc that carries no word. */
export const EMPTY = 3;
export const FIRST_WORD = 4;

export interface VocabularyFields {
  /** Word n is the UTF-16 code units from `starts[n]` up to `starts[n + 1]`. */
  units: Ints;
  starts: Ints;
  /** Open addressing; a slot holds an id, or `UNKNOWN`. */
  slots: Ints;
}

interface PlainVocabulary extends VocabularyFields {
  units: Uint16Array;
  starts: Int32Array;
  slots: Int32Array;
}

const NO_WORDS = {
  units: new Uint16Array(0),
  starts: new Int32Array(FIRST_WORD + 1),
  slots: new Int32Array(16),
};

/** Words and their ids. Stored fields are read where they lie, and copied if a word is added. */
export class Vocabulary {
  /** One more than the largest id. */
  size: number;
  private units: IntColumn;
  private starts: IntColumn;
  private slots: IntColumn;
  /** What the columns read once there is a copy. It has room to spare. */
  private own: PlainVocabulary | undefined;

  constructor({ units, starts, slots }: VocabularyFields = NO_WORDS) {
    this.units = new IntColumn(units);
    this.starts = new IntColumn(starts);
    this.slots = new IntColumn(slots);
    this.size = this.starts.length - 1;
  }

  fields(): PlainVocabulary {
    const starts = this.starts.slice(0, this.size + 1);
    return {
      units: new Uint16Array(this.units.slice(0, starts[this.size])),
      starts,
      slots: this.slots.slice(),
    };
  }

  /** The same in less room, for a model's files. */
  packed(): VocabularyFields {
    const { units, starts, slots } = this.fields();
    return { units: packInts(units), starts: packInts(starts), slots: packInts(slots) };
  }

  copy(): Vocabulary {
    return new Vocabulary(this.fields());
  }

  /** The word's id, or `UNKNOWN`. */
  id(word: string): number {
    return this.slots.at(this.slotOf(word));
  }

  /** The reserved ids, and those that no word has, are spelt as the empty string. */
  word(id: number): string {
    if (!(id >= 0 && id < this.size)) return '';
    let word = '';
    for (let at = this.starts.at(id), end = this.starts.at(id + 1); at < end; at++)
      word += String.fromCharCode(this.units.at(at));
    return word;
  }

  /** The first code unit of a word, without the cost of spelling it. */
  initial(id: number): number {
    const start = this.starts.at(id);
    return start < this.starts.at(id + 1) ? this.units.at(start) : 0;
  }

  add(word: string): number {
    const slot = this.slotOf(word);
    if (this.slots.at(slot) !== UNKNOWN) return this.slots.at(slot);
    const id = this.size;
    const start = this.starts.at(id);
    let own = this.own ?? this.adopt(this.fields());
    if (start + word.length > own.units.length || id + 2 > own.starts.length)
      own = this.adopt({
        ...own,
        units: withRoom(own.units, start + word.length),
        starts: withRoom(own.starts, id + 2),
      });
    for (let at = 0; at < word.length; at++) own.units[start + at] = word.charCodeAt(at);
    own.starts[++this.size] = start + word.length;
    own.slots[slot] = id;
    if (3 * id >= 2 * own.slots.length) {
      const { slots } = this.adopt({ ...own, slots: new Int32Array(tableSize(id + 1)) });
      for (let other = FIRST_WORD; other <= id; other++) slots[this.slotOf(this.word(other))] = other;
    }
    return id;
  }

  private adopt(own: PlainVocabulary): PlainVocabulary {
    this.units = new IntColumn(own.units);
    this.starts = new IntColumn(own.starts);
    this.slots = new IntColumn(own.slots);
    return (this.own = own);
  }

  private slotOf(word: string): number {
    const mask = this.slots.length - 1;
    for (let slot = hashText(word) & mask; ; slot = (slot + 1) & mask) {
      const id = this.slots.at(slot);
      if (id === UNKNOWN || this.spells(id, word)) return slot;
    }
  }

  private spells(id: number, word: string): boolean {
    const start = this.starts.at(id);
    if (this.starts.at(id + 1) - start !== word.length) return false;
    for (let at = 0; at < word.length; at++) {
      if (this.units.at(start + at) !== word.charCodeAt(at)) return false;
    }
    return true;
  }
}
