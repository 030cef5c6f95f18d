import { hashText, tableSize } from '../base/hash.ts';
import { IntList, withRoom } from '../base/lists.ts';

// These ids have no spelling, so no text can be mistaken for them.
export const UNKNOWN = 0;
export const SENTENCE_START = 1;
export const SENTENCE_END = 2;
/** Nothing: the aligner's null word, and a lattice arc that carries no word. */
export const EMPTY = 3;
export const FIRST_WORD = 4;

export interface VocabularyFields {
  /** Word n is the UTF-16 code units from `starts[n]` up to `starts[n + 1]`. */
  units: Uint16Array;
  starts: Int32Array;
  /** Open addressing; a slot holds an id, or `UNKNOWN`. */
  slots: Int32Array;
}

/** Words and their ids. One made from stored fields is for look-up; `copy` gives one that can grow. */
export class Vocabulary {
  private units: Uint16Array = new Uint16Array(64);
  private readonly starts = new IntList();
  private slots: Int32Array = new Int32Array(16);

  constructor(fields?: VocabularyFields) {
    if (!fields) {
      this.starts.append(new Int32Array(FIRST_WORD + 1));
      return;
    }
    this.units = fields.units;
    this.slots = fields.slots;
    Object.assign(this.starts, { items: fields.starts, length: fields.starts.length });
  }

  /** One more than the largest id. */
  get size(): number {
    return this.starts.length - 1;
  }

  fields(): VocabularyFields {
    const starts = this.starts.view();
    return { units: this.units.subarray(0, starts[this.size]), starts, slots: this.slots };
  }

  copy(): Vocabulary {
    const { units, starts, slots } = this.fields();
    return new Vocabulary({ units: units.slice(), starts: starts.slice(), slots: slots.slice() });
  }

  /** The word's id, or `UNKNOWN`. */
  id(word: string): number {
    return this.slots[this.slotOf(word)];
  }

  /** The reserved ids are spelt as the empty string. */
  word(id: number): string {
    const starts = this.starts.items;
    let word = '';
    for (let at = starts[id]; at < starts[id + 1]; at++) word += String.fromCharCode(this.units[at]);
    return word;
  }

  add(word: string): number {
    const slot = this.slotOf(word);
    if (this.slots[slot] !== UNKNOWN) return this.slots[slot];
    const id = this.size;
    const start = this.starts.items[id];
    this.units = withRoom(this.units, start + word.length);
    for (let at = 0; at < word.length; at++) this.units[start + at] = word.charCodeAt(at);
    this.starts.push(start + word.length);
    this.slots[slot] = id;
    if (3 * id >= 2 * this.slots.length) {
      this.slots = new Int32Array(tableSize(id + 1));
      for (let other = FIRST_WORD; other <= id; other++) this.slots[this.slotOf(this.word(other))] = other;
    }
    return id;
  }

  private slotOf(word: string): number {
    const mask = this.slots.length - 1;
    let slot = hashText(word) & mask;
    while (this.slots[slot] !== UNKNOWN && !this.spells(this.slots[slot], word)) slot = (slot + 1) & mask;
    return slot;
  }

  private spells(id: number, word: string): boolean {
    const start = this.starts.items[id];
    if (this.starts.items[id + 1] - start !== word.length) return false;
    for (let at = 0; at < word.length; at++) {
      if (this.units[start + at] !== word.charCodeAt(at)) return false;
    }
    return true;
  }
}
