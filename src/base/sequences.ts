import { IntList } from './lists.ts';

/** Many integer sequences in two arrays: sequence n is `items[starts[n]]` up to `items[starts[n + 1]]`. */
export interface Sequences {
  items: Int32Array;
  starts: Int32Array;
}

export function sequenceCount({ starts }: Sequences): number {
  return starts.length - 1;
}

export function sequenceAt({ items, starts }: Sequences, index: number): Int32Array {
  return items.subarray(starts[index], starts[index + 1]);
}

export function sequenceLength({ starts }: Sequences, index: number): number {
  return starts[index + 1] - starts[index];
}

/** Sequences that grow: sequence n is `values[start(n)]` up to `values[end(n)]`. */
export class SequenceList {
  readonly items = new IntList();
  readonly starts = new IntList();

  constructor() {
    this.starts.push(0);
  }

  get size(): number {
    return this.starts.length - 1;
  }

  /** The sequences end to end, then spare room. It is replaced as the list grows, so do not hold it across an add. */
  get values(): Int32Array {
    return this.items.items;
  }

  start(index: number): number {
    return this.starts.items[index];
  }

  end(index: number): number {
    return this.starts.items[index + 1];
  }

  lengthOf(index: number): number {
    return this.end(index) - this.start(index);
  }

  /** Makes a view, so hot loops read `values` instead. */
  at(index: number): Int32Array {
    return this.values.subarray(this.start(index), this.end(index));
  }

  /** Ends a sequence made of whatever was pushed to `items` since the last one. */
  close(): void {
    this.starts.push(this.items.length);
  }

  add(values: ArrayLike<number>, start = 0, end = values.length): void {
    this.items.append(values, start, end);
    this.close();
  }

  clear(): void {
    this.items.length = 0;
    this.starts.length = 1;
  }

  view(): Sequences {
    return { items: this.items.view(), starts: this.starts.view() };
  }
}

export function toSequences(sequences: Iterable<ArrayLike<number>>): Sequences {
  const list = new SequenceList();
  for (const sequence of sequences) list.add(sequence);
  return list.view();
}

export function selectSequences({ items, starts }: Sequences, indices: Iterable<number>): Sequences {
  const list = new SequenceList();
  for (const index of indices) list.add(items, starts[index], starts[index + 1]);
  return list.view();
}

export function concatSequences(parts: readonly Sequences[]): Sequences {
  const list = new SequenceList();
  for (const { items, starts } of parts) {
    for (let index = 0; index + 1 < starts.length; index++) list.add(items, starts[index], starts[index + 1]);
  }
  return list.view();
}

/** By id, how often it occurs. The result has at least `least` places. */
export function countWords(text: Int32Array, least = 1): Int32Array {
  const counts = new Int32Array(text.reduce((size, word) => Math.max(size, word + 1), least));
  for (const word of text) counts[word]++;
  return counts;
}
