import type { PackedArray } from './packed.ts';

/** `array` if it holds `length` items, or else a copy with room to spare. */
export function withRoom<T extends PackedArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const Type = array.constructor as new (length: number) => T;
  const larger = new Type(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** The same bytes, read as floats. */
export const floatsOf = ({ buffer, byteOffset, length }: Int32Array | Uint32Array): Float32Array =>
  new Float32Array(buffer, byteOffset, length);

/** The same bytes, read as integers. */
export const bitsOf = ({ buffer, byteOffset, length }: Float32Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length);

/** A growing list of 32-bit integers. `items` is replaced as it grows, so do not hold it across a push. */
export class IntList {
  items = new Int32Array(16);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = value;
  }

  append(values: ArrayLike<number>, start = 0, end = values.length): void {
    if (this.length + end - start > this.items.length) {
      this.items = withRoom(this.items, this.length + end - start);
    }
    for (let at = start; at < end; at++) this.items[this.length++] = values[at];
  }

  /** Makes it `length` copies of `value`. */
  reset(length: number, value: number): void {
    this.items = withRoom(this.items, length).fill(value, 0, length);
    this.length = length;
  }

  reverseFrom(start: number): void {
    const { items } = this;
    for (let low = start, high = this.length - 1; low < high; low++, high--) {
      const item = items[low];
      items[low] = items[high];
      items[high] = item;
    }
  }

  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}

/** A growing list of doubles; a class of its own so that hot loops see one array type. */
export class FloatList {
  items = new Float64Array(16);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = value;
  }

  view(): Float64Array {
    return this.items.subarray(0, this.length);
  }
}

export function range(length: number): number[] {
  // `Array.from` is many times slower.
  const indices: number[] = [];
  while (indices.length < length) indices.push(indices.length);
  return indices;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** Items 0..n-1 sorted stably by key: those of key k are `order[starts[k]]` up to `order[starts[k + 1]]`. */
export function groupByKey(keys: Int32Array, keyCount: number): { starts: Int32Array; order: Int32Array } {
  const starts = new Int32Array(keyCount + 1);
  for (let item = 0; item < keys.length; item++) starts[keys[item] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const next = starts.slice();
  const order = new Int32Array(keys.length);
  for (let item = 0; item < keys.length; item++) order[next[keys[item]]++] = item;
  return { starts, order };
}

/** `count` items cut into near-equal half-open ranges of at most `size`; always at least one. */
export function shardRanges(count: number, size: number): { start: number; end: number }[] {
  const shards = Math.max(1, Math.ceil(count / size));
  return range(shards).map((shard) => ({
    start: Math.floor((shard * count) / shards),
    end: Math.floor(((shard + 1) * count) / shards),
  }));
}

/** `count` ranges of items with near-equal sizes. Item n's size is `totals[n + 1] - totals[n]`, from 0. */
export function evenRanges(totals: ArrayLike<number>, count: number): { start: number; end: number }[] {
  const items = totals.length - 1;
  let end = 0;
  return range(count).map((nth) => {
    const start = end;
    while (end < items && (nth === count - 1 || totals[end] < (totals[items] * (nth + 1)) / count)) end++;
    return { start, end };
  });
}

/** The indices of the `count` highest scores, highest first; of equal ones, the earlier. */
export function topIndices(scores: ArrayLike<number>, count: number): number[] {
  const floor = count < scores.length ? new Float64Array(scores).sort()[scores.length - count] : -Infinity;
  const top: number[] = [];
  for (let index = 0; index < scores.length; index++) if (scores[index] >= floor) top.push(index);
  return top.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, count);
}

/** The index of the first item that passes, where all later ones pass too. */
export function firstWhere<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
