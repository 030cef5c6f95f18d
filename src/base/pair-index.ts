import { IntColumn, type Ints, packInts } from './columns/ints.ts';
import { mix, tableSize } from './hash.ts';
import { withRoom } from './lists.ts';

export interface PairIndexFields {
  firsts: Int32Array;
  seconds: Int32Array;
  /** Open addressing; a slot holds an id plus one, or zero. */
  slots: Int32Array;
}

/** The same, with slots that may be packed. */
export type StoredPairs = Omit<PairIndexFields, 'slots'> & { slots: Ints };

/** Numbers distinct pairs of integers 0, 1, 2... With (parent, symbol) as the pair it is a trie. */
export class PairIndex {
  firsts: Int32Array;
  seconds: Int32Array;
  size = 0;
  private slots: Int32Array;

  constructor(expected = 16) {
    this.firsts = new Int32Array(expected);
    this.seconds = new Int32Array(expected);
    this.slots = new Int32Array(tableSize(expected));
  }

  /** An index over stored arrays, for `find` alone. */
  static from({ firsts, seconds, slots }: PairIndexFields): PairIndex {
    return Object.assign(new PairIndex(0), { firsts, seconds, slots, size: firsts.length });
  }

  fields(): PairIndexFields {
    const { firsts, seconds, slots, size } = this;
    return { firsts: firsts.subarray(0, size), seconds: seconds.subarray(0, size), slots };
  }

  packed(): StoredPairs {
    return { ...this.fields(), slots: packInts(this.slots) };
  }

  /** The pair's id, or -1. */
  find(first: number, second: number): number {
    return this.slots[this.slotOf(first, second)] - 1;
  }

  /** The pair's id; a new pair gets the old `size`. */
  add(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    const id = this.size++;
    if (id === this.firsts.length) {
      this.firsts = withRoom(this.firsts, id + 1);
      this.seconds = withRoom(this.seconds, id + 1);
    }
    this.firsts[id] = first;
    this.seconds[id] = second;
    this.slots[slot] = id + 1;
    if (3 * this.size >= 2 * this.slots.length) this.grow();
    return id;
  }

  /** Takes time in proportion to the pairs held, however large the table once grew. */
  clear(): void {
    if (this.slots.length > 32 * this.size) {
      // Newest first: a pair's probe sequence crosses only older pairs.
      for (let id = this.size - 1; id >= 0; id--)
        this.slots[this.slotOf(this.firsts[id], this.seconds[id])] = 0;
    } else {
      this.slots.fill(0);
    }
    this.size = 0;
  }

  private slotOf(first: number, second: number): number {
    const { slots, firsts, seconds } = this;
    const mask = slots.length - 1;
    for (let slot = mix(first, second) & mask; ; slot = (slot + 1) & mask) {
      const id = slots[slot] - 1;
      if (id < 0 || (firsts[id] === first && seconds[id] === second)) return slot;
    }
  }

  private grow(): void {
    const slots = (this.slots = new Int32Array(2 * this.slots.length));
    const mask = slots.length - 1;
    for (let id = 0; id < this.size; id++) {
      let slot = mix(this.firsts[id], this.seconds[id]) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id + 1;
    }
  }
}

/** Look-up in `StoredPairs`. A class of its own, so that the searches' indexes see one kind of array. */
export class StoredPairIndex {
  private readonly pairs: StoredPairs;
  private readonly slots: IntColumn;

  constructor(pairs: StoredPairs) {
    this.pairs = pairs;
    this.slots = new IntColumn(pairs.slots);
  }

  /** The pair's id, or -1. */
  find(first: number, second: number): number {
    const { slots, pairs } = this;
    for (let slot = mix(first, second); ; slot++) {
      const id = slots.at(slot & (slots.length - 1)) - 1;
      if (id < 0 || (pairs.firsts[id] === first && pairs.seconds[id] === second)) return id;
    }
  }
}
