import { hashRange } from './hash.ts';
import { PairIndex } from './pair-index.ts';
import { SequenceList } from './sequences.ts';

/** Numbers distinct integer sequences 0, 1, 2... and keeps them in `sequences`. */
export class SequenceIndex {
  readonly sequences = new SequenceList();
  /** Keyed by the hash and a count of the earlier sequences that share it. */
  private readonly ids = new PairIndex();

  get size(): number {
    return this.ids.size;
  }

  /** The sequence's id; a new sequence gets the old `size`. */
  add(values: Int32Array, start: number, end: number): number {
    const hash = hashRange(values, start, end);
    const known = this.ids.size;
    for (let clashes = 0; ; clashes++) {
      const id = this.ids.add(hash, clashes);
      if (id === known) this.sequences.add(values, start, end);
      if (id === known || this.holds(id, values, start, end)) return id;
    }
  }

  clear(): void {
    this.ids.clear();
    this.sequences.clear();
  }

  private holds(id: number, values: Int32Array, start: number, end: number): boolean {
    const { sequences } = this;
    if (sequences.lengthOf(id) !== end - start) return false;
    const kept = sequences.values;
    for (let at = start, own = sequences.start(id); at < end; at++, own++) {
      if (kept[own] !== values[at]) return false;
    }
    return true;
  }
}
