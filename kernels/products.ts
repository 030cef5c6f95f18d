/**
 * Matrix products in 16-bit integers, which WebAssembly multiplies over twice as fast as floats.
 *
 * Each factor is first packed into panels of eight vectors. A panel has, for each pair of places along them, the
 * eight vectors' two integers. A vector is scaled to a fixed length, so by Cauchy-Schwarz no sum can overflow.
 */
import { get, plusProduct, put, total } from './vectors';

const LENGTH: f32 = 32000;
/** Keeps the scale of a vector of zeros finite. */
const LEAST_SQUARE: f32 = 1e-30;
/** Adding this to a small float rounds it, and leaves the integer in its low bits. */
const ROUNDER: f32 = 12582912;

function scalesOf(squares: v128): v128 {
  return f32x4.div(f32x4.sqrt(f32x4.add(squares, f32x4.splat(LEAST_SQUARE))), f32x4.splat(LENGTH));
}

function inverse(x: v128): v128 {
  return f32x4.div(f32x4.splat(1), x);
}

function plusSquare(sum: v128, x: v128): v128 {
  return plusProduct(sum, x, x);
}

function rounded(from: i32, factors: v128): v128 {
  return plusProduct(f32x4.splat(ROUNDER), get(from), factors);
}

function paired(firsts: v128, seconds: v128): v128 {
  return v128.shuffle<i16>(firsts, seconds, 0, 8, 2, 10, 4, 12, 6, 14);
}

/** Eight floats as integers. */
function narrowed(from: i32, factors: v128): v128 {
  return v128.shuffle<i16>(rounded(from, factors), rounded(from + 4, factors), 0, 2, 4, 6, 8, 10, 12, 14);
}

/** Each row is a vector. There is a multiple of 8 of columns. It takes four rows at a time, and repeats the last to fill them. */
export function packRows(panels: i32, scales: i32, from: i32, stride: i32, rows: i32, columns: i32): void {
  for (let row = 0; row < rows; row += 4) {
    const a = from + row * stride,
      b = from + min(row + 1, rows - 1) * stride,
      c = from + min(row + 2, rows - 1) * stride,
      d = from + min(row + 3, rows - 1) * stride;
    let ofA = f32x4.splat(0),
      ofB = ofA,
      ofC = ofA,
      ofD = ofA;
    for (let at = 0; at < columns; at += 4) {
      ofA = plusSquare(ofA, get(a + at));
      ofB = plusSquare(ofB, get(b + at));
      ofC = plusSquare(ofC, get(c + at));
      ofD = plusSquare(ofD, get(d + at));
    }
    const own = scalesOf(f32x4(total(ofA), total(ofB), total(ofC), total(ofD)));
    put(scales + row, own);
    const factors = inverse(own);
    ofA = f32x4.splat(f32x4.extract_lane(factors, 0));
    ofB = f32x4.splat(f32x4.extract_lane(factors, 1));
    ofC = f32x4.splat(f32x4.extract_lane(factors, 2));
    ofD = f32x4.splat(f32x4.extract_lane(factors, 3));
    for (
      let at = 0, into = panels + (row & ~7) * (columns >> 1) + (row & 4);
      at < columns;
      at += 8, into += 32
    )
      putTransposed(
        into,
        narrowed(a + at, ofA),
        narrowed(b + at, ofB),
        narrowed(c + at, ofC),
        narrowed(d + at, ofD),
      );
  }
}

/** Writes the first pair of each of four vectors, then the second, and so on, a row of a panel apart. */
function putTransposed(into: i32, a: v128, b: v128, c: v128, d: v128): void {
  const lowAB = v128.shuffle<i32>(a, b, 0, 4, 1, 5),
    lowCD = v128.shuffle<i32>(c, d, 0, 4, 1, 5),
    highAB = v128.shuffle<i32>(a, b, 2, 6, 3, 7),
    highCD = v128.shuffle<i32>(c, d, 2, 6, 3, 7);
  put(into, v128.shuffle<i64>(lowAB, lowCD, 0, 2));
  put(into + 8, v128.shuffle<i64>(lowAB, lowCD, 1, 3));
  put(into + 16, v128.shuffle<i64>(highAB, highCD, 0, 2));
  put(into + 24, v128.shuffle<i64>(highAB, highCD, 1, 3));
}

/** Each column is a vector. There is a multiple of 8 of them. */
export function packColumns(panels: i32, scales: i32, from: i32, stride: i32, rows: i32, columns: i32): void {
  const zeros = f32x4.splat(0);
  for (let column = 0; column < columns; column += 8) {
    const end = from + column + rows * stride;
    let left = zeros,
      right = zeros;
    for (let at = from + column; at < end; at += stride) {
      left = plusSquare(left, get(at));
      right = plusSquare(right, get(at + 4));
    }
    put(scales + column, (left = scalesOf(left)));
    put(scales + column + 4, (right = scalesOf(right)));
    left = inverse(left);
    right = inverse(right);
    for (let at = from + column; at < end; at += 2 * stride, panels += 8) {
      const next = at + stride;
      put(panels, paired(rounded(at, left), next < end ? rounded(next, left) : zeros));
      put(panels + 4, paired(rounded(at + 4, right), next < end ? rounded(next + 4, right) : zeros));
    }
  }
}

function plusDots(sums: v128, a: v128, b: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(a, b));
}

/** Where a vector's first pair lies, in bytes. */
function vectorAt(panels: i32, nth: i32, pairs: i32): i32 {
  return (panels + (nth & ~7) * pairs + (nth & 7)) << 2;
}

function finish(into: i32, base: i32, left: v128, right: v128, rowScale: i32, scales: i32): void {
  const scale = v128.load32_splat(rowScale << 2);
  put(into, plusProduct(get(base), f32x4.convert_i32x4_s(left), f32x4.mul(scale, get(scales))));
  put(into + 4, plusProduct(get(base + 4), f32x4.convert_i32x4_s(right), f32x4.mul(scale, get(scales + 4))));
}

/** C = base + the dot products of A's vectors, by row, with B's, by column. A base of stride 0 is a bias. */
export function multiply(
  c: i32,
  cStride: i32,
  base: i32,
  baseStride: i32,
  a: i32,
  aScales: i32,
  rows: i32,
  b: i32,
  bScales: i32,
  columns: i32,
  pairs: i32,
): void {
  for (let column = 0; column < columns; column += 8) {
    // Bytes, so that the inner loop has nothing to shift.
    const panel = (b + column * pairs) << 2;
    const end = panel + (pairs << 5);
    let row = 0;
    for (; row + 2 < rows; row += 4) {
      let left0 = i32x4.splat(0),
        right0 = left0,
        left1 = left0,
        right1 = left0;
      let left2 = left0,
        right2 = left0,
        left3 = left0,
        right3 = left0;
      let fromA = vectorAt(a, row, pairs);
      for (let fromB = panel; fromB !== end; fromB += 32, fromA += 32) {
        const left = v128.load(fromB);
        const right = v128.load(fromB, 16);
        let factor = v128.load32_splat(fromA);
        left0 = plusDots(left0, factor, left);
        right0 = plusDots(right0, factor, right);
        factor = v128.load32_splat(fromA, 4);
        left1 = plusDots(left1, factor, left);
        right1 = plusDots(right1, factor, right);
        factor = v128.load32_splat(fromA, 8);
        left2 = plusDots(left2, factor, left);
        right2 = plusDots(right2, factor, right);
        factor = v128.load32_splat(fromA, 12);
        left3 = plusDots(left3, factor, left);
        right3 = plusDots(right3, factor, right);
      }
      // The sums move up a row at a time, so that one call serves all four and is inlined.
      for (let own = row; own < min(rows, row + 4); own++) {
        finish(
          c + own * cStride + column,
          base + own * baseStride + column,
          left0,
          right0,
          aScales + own,
          bScales + column,
        );
        left0 = left1;
        right0 = right1;
        left1 = left2;
        right1 = right2;
        left2 = left3;
        right2 = right3;
      }
    }
    // Translating often has a batch of one.
    for (; row < rows; row++) {
      let left = i32x4.splat(0),
        right = left;
      for (let fromA = vectorAt(a, row, pairs), fromB = panel; fromB !== end; fromB += 32, fromA += 32) {
        const factor = v128.load32_splat(fromA);
        left = plusDots(left, factor, v128.load(fromB));
        right = plusDots(right, factor, v128.load(fromB, 16));
      }
      finish(
        c + row * cStride + column,
        base + row * baseStride + column,
        left,
        right,
        aScales + row,
        bScales + column,
      );
    }
  }
}
