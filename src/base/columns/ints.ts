/** Stored integers that take only the bits they need, and are read where they lie. */

/**
 * The count; then for each block of 64 its least value and the cell where its bits start, and one more such pair;
 * then the bits. A block has two cells for each bit of its values, and a value is its excess over the least.
 */
export type PackedInts = Uint32Array;

/** Formats 1 and 2 have plain arrays where later ones are packed. */
export type Ints = PackedInts | Int32Array | Uint16Array;

const BLOCK = 64;
const NO_CELLS = new Int32Array(0);

export function packInts(values: ArrayLike<number>): PackedInts {
  const blocks = Math.ceil(values.length / BLOCK);
  const head = new Int32Array(2 * blocks + 3);
  head[0] = values.length;
  head[2] = head.length;
  for (let block = 0; block < blocks; block++) {
    let least = values[block * BLOCK];
    let most = least;
    for (let at = block * BLOCK, end = Math.min(values.length, at + BLOCK); at < end; at++) {
      least = Math.min(least, values[at]);
      most = Math.max(most, values[at]);
    }
    head[2 * block + 1] = least;
    head[2 * block + 4] = head[2 * block + 2] + 2 * (32 - Math.clz32(most - least));
  }
  // A read always takes two cells.
  const cells = new Int32Array(head[head.length - 1] + 2);
  cells.set(head);
  for (let at = 0; at < values.length; at++) {
    const block = 2 * (at >>> 6);
    const bit = (at & 63) * ((head[block + 4] - head[block + 2]) >> 1);
    const cell = head[block + 2] + (bit >> 5);
    const excess = values[at] - head[block + 1];
    cells[cell] |= excess << bit;
    cells[cell + 1] |= (excess >>> 1) >>> ~bit;
  }
  return new Uint32Array(cells.buffer);
}

/** Reads integers in either form. */
export class IntColumn {
  readonly length: number;
  private readonly plain: Int32Array | Uint16Array | undefined;
  private readonly cells: Int32Array;

  constructor(stored: Ints) {
    const isPacked = stored instanceof Uint32Array;
    this.plain = isPacked ? undefined : stored;
    this.cells = isPacked ? new Int32Array(stored.buffer, stored.byteOffset, stored.length) : NO_CELLS;
    this.length = isPacked ? stored[0] : stored.length;
  }

  /** `index` must be in range. */
  at(index: number): number {
    if (this.plain !== undefined) return this.plain[index];
    const { cells } = this;
    const block = 2 * (index >>> 6);
    const start = cells[block + 2];
    const width = (cells[block + 4] - start) >> 1;
    const bit = (index & 63) * width;
    const cell = start + (bit >> 5);
    // Shifts count modulo 32.
    const bits = (cells[cell] >>> bit) | ((cells[cell + 1] << 1) << ~bit);
    return (cells[block + 1] + (width === 32 ? bits : bits & ~(-1 << width))) | 0;
  }

  slice(start = 0, end = this.length): Int32Array {
    const values = new Int32Array(end - start);
    for (let at = start; at < end; at++) values[at - start] = this.at(at);
    return values;
  }

  /** Where `value` is among the rising values from `low` up to `high`, or -1. */
  find(value: number, low: number, high: number): number {
    while (low < high) {
      const middle = (low + high) >>> 1;
      const found = this.at(middle);
      if (found === value) return middle;
      if (found < value) low = middle + 1;
      else high = middle;
    }
    return -1;
  }
}
