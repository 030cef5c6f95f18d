/** Stored integers that take only the bits they need, and are read where they lie. */

/**
 * The count; then for each block of 64 its least value and the cell where it starts, and one more such pair; then the
 * blocks. A value is stored as its excess over the least. In an even block all have one width, and it has two cells
 * for each bit of that. An uneven block's start is complemented. It has two cells with a bit for each value that is
 * wide, one with the narrow and the wide width as two bytes, and then the values.
 */
export type PackedInts = Uint32Array;

/** Formats 1 and 2 have plain arrays where later ones are packed. */
export type Ints = PackedInts | Int32Array | Uint16Array;

const BLOCK = 64;
const NO_CELLS = new Int32Array(0);

const UNEVEN_HEAD = 3;
/** An uneven block is slower to read, so it must be smaller by this factor. */
const UNEVEN_GAIN = 0.93;

const widthOf = (excess: number): number => 32 - Math.clz32(excess);

export function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The widths that take least room, and the cells that they take. `counts` are of the excesses, by their width. */
function chooseWidths(counts: Int32Array): { narrow: number; wide: number; size: number } {
  const wide = counts.findLastIndex((count) => count > 0);
  const best = { narrow: wide, wide, size: 2 * wide };
  for (let narrow = 0, fitting = 0; narrow < wide; narrow++) {
    fitting += counts[narrow];
    const size = UNEVEN_HEAD + Math.ceil((fitting * narrow + (BLOCK - fitting) * wide) / 32);
    if (size >= best.size || size > UNEVEN_GAIN * 2 * wide) continue;
    best.narrow = narrow;
    best.size = size;
  }
  return best;
}

export function packInts(values: ArrayLike<number>): PackedInts {
  const blocks = Math.ceil(values.length / BLOCK);
  let start = 2 * blocks + 3;
  // Pages that are never touched take no memory, and a read always takes two cells.
  const cells = new Int32Array(start + BLOCK * blocks + 2);
  const counts = new Int32Array(33);
  cells[0] = values.length;
  for (let block = 0; block < blocks; block++) {
    const first = block * BLOCK;
    const end = Math.min(values.length, first + BLOCK);
    let least = values[first];
    for (let at = first; at < end; at++) least = Math.min(least, values[at]);
    counts.fill(0);
    for (let at = first; at < end; at++) counts[widthOf(values[at] - least)]++;
    const { narrow, wide, size } = chooseWidths(counts);
    cells[2 * block + 1] = least;
    cells[2 * block + 2] = narrow === wide ? start : ~start;
    if (narrow < wide) cells[start + 2] = narrow | (wide << 8);
    for (let at = first, bit = narrow < wide ? 32 * UNEVEN_HEAD : 0; at < end; at++) {
      const excess = values[at] - least;
      const isWide = widthOf(excess) > narrow;
      // Shifts count modulo 32.
      if (isWide) cells[start + ((at - first) >> 5)] |= 1 << at;
      cells[start + (bit >> 5)] |= excess << bit;
      cells[start + (bit >> 5) + 1] |= (excess >>> 1) >>> ~bit;
      bit += isWide ? wide : narrow;
    }
    start += size;
  }
  cells[2 * blocks + 2] = start;
  return new Uint32Array(cells.buffer, 0, start + 2);
}

function bitsAt(cells: Int32Array, start: number, bit: number, width: number): number {
  const cell = start + (bit >> 5);
  const bits = (cells[cell] >>> bit) | ((cells[cell + 1] << 1) << ~bit);
  return width === 32 ? bits : bits & ~(-1 << width);
}

function unevenAt(cells: Int32Array, start: number, nth: number): number {
  const flags = cells[start + (nth >> 5)];
  const wides = bitCount(flags & ~(-1 << nth)) + (nth < 32 ? 0 : bitCount(cells[start]));
  const narrow = cells[start + 2] & 255;
  const wide = cells[start + 2] >> 8;
  return bitsAt(
    cells,
    start + UNEVEN_HEAD,
    (nth - wides) * narrow + wides * wide,
    (flags >> nth) & 1 ? wide : narrow,
  );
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
    if (start < 0) return (cells[block + 1] + unevenAt(cells, ~start, index & 63)) | 0;
    const next = cells[block + 4];
    const width = ((next ^ (next >> 31)) - start) >> 1;
    return (cells[block + 1] + bitsAt(cells, start, (index & 63) * width, width)) | 0;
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
