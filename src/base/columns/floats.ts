/** Stored numbers, rounded to a few levels. */
import { floatsOf } from '../lists.ts';
import { IntColumn, packInts } from './ints.ts';

/**
 * Rows of numbers. The numbers in a row; the levels that each place in a row has; those levels as floats, place by
 * place; and then each number's level as `PackedInts`.
 */
export type CodedFloats = Uint32Array;

export type Floats = CodedFloats | Float32Array;

/** The range is cut this finely first, so that one pass over the numbers is enough. */
const BINS = 2 ** 14;

export interface Codebook {
  levels: Float32Array;
  /** For one of the numbers that the book was made from. */
  codeOf: (value: number) => number;
}

/**
 * At most `count` levels for finite numbers. They lie as densely as the cube root of the numbers' own density, which
 * gives the least squared error (Panter and Dite 1951), and each is the mean of those that it stands for.
 */
export function makeCodebook(lists: readonly Float32Array[], count: number): Codebook {
  let [least, most] = [Infinity, -Infinity];
  for (const values of lists) {
    for (let at = 0; at < values.length; at++) {
      least = Math.min(least, values[at]);
      most = Math.max(most, values[at]);
    }
  }
  const scale = most > least ? (BINS - 1) / (most - least) : 0;
  const binOf = (value: number): number => ((value - least) * scale) | 0;
  const [counts, sums] = [new Float64Array(BINS), new Float64Array(BINS)];
  for (const values of lists) {
    for (let at = 0; at < values.length; at++) {
      counts[binOf(values[at])]++;
      sums[binOf(values[at])] += values[at];
    }
  }
  // Empty bins count a little, or numbers that lie far apart could share a level.
  const shares = counts.map((held) => Math.cbrt(held + 0.05));
  const step = shares.reduce((total, share) => total + share) / count;
  const codes = new Uint16Array(BINS);
  const [held, totals]: number[][] = [[], []];
  for (let bin = 0, passed = 0, last = -1; bin < BINS; passed += shares[bin++]) {
    if (counts[bin] === 0) continue;
    const stretch = Math.floor(passed / step);
    if (stretch !== last) for (const list of [held, totals]) list.push(0);
    last = stretch;
    codes[bin] = held.length - 1;
    held[codes[bin]] += counts[bin];
    totals[codes[bin]] += sums[bin];
  }
  return {
    levels: Float32Array.from(totals, (total, code) => total / held[code]),
    codeOf: (value) => codes[binOf(value)],
  };
}

const HEAD = 2;

/** Rounds each of a row's `width` places to 2^`bits` levels of its own. With null the numbers stay as they are. */
export function codeFloats(values: Float32Array, bits: number | null, width = 1): Floats {
  if (bits === null || values.length === 0) return values;
  const count = 2 ** bits;
  const [codes, allLevels] = [new Uint16Array(values.length), new Float32Array(width * count)];
  const column = new Float32Array(values.length / width);
  for (let place = 0; place < width; place++) {
    for (let row = 0; row < column.length; row++) column[row] = values[row * width + place];
    const { levels, codeOf } = makeCodebook([column], count);
    allLevels.set(levels, place * count);
    for (let row = 0; row < column.length; row++) codes[row * width + place] = codeOf(column[row]);
  }
  const packed = packInts(codes);
  const coded = new Uint32Array(HEAD + allLevels.length + packed.length);
  coded.set([width, count]);
  levelsIn(coded).set(allLevels);
  coded.set(packed, HEAD + allLevels.length);
  return coded;
}

/** The same for probabilities, which are rounded on a logarithmic scale. */
export function codeProbabilities(values: Float32Array, bits: number): Floats {
  const coded = codeFloats(values.map(Math.log), bits);
  if (coded instanceof Uint32Array) levelsIn(coded).set(levelsIn(coded).map(Math.exp));
  return coded;
}

const levelsIn = (coded: CodedFloats): Float32Array =>
  floatsOf(coded.subarray(HEAD, HEAD + coded[0] * coded[1]));

/** Reads numbers in either form. */
export class FloatColumn {
  readonly length: number;
  private readonly values: Float32Array;
  private readonly codes: IntColumn | undefined;
  private readonly width: number;
  private readonly count: number;

  constructor(stored: Floats) {
    const isCoded = stored instanceof Uint32Array;
    this.values = isCoded ? levelsIn(stored) : stored;
    this.codes = isCoded ? new IntColumn(stored.subarray(HEAD + this.values.length)) : undefined;
    [this.width, this.count] = isCoded ? [stored[0], stored[1]] : [1, 0];
    this.length = (this.codes ?? stored).length;
  }

  at(index: number): number {
    if (this.codes === undefined) return this.values[index];
    return this.values[(index % this.width) * this.count + this.codes.at(index)];
  }

  slice(start = 0, end = this.length): Float32Array {
    return new Float32Array(end - start).map((_, at) => this.at(start + at));
  }
}
