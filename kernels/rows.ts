/** Arithmetic on rows of floats. Lengths are multiples of 4. */
import { get, increase, plusProduct, put, total, write } from './vectors';

export function clear(values: i32, length: i32): void {
  memory.fill(values << 2, 0, length << 2);
}

export function copy(into: i32, from: i32, length: i32): void {
  for (let at = 0; at < length; at += 4) put(into + at, get(from + at));
}

export function addScaled(into: i32, from: i32, scale: f32, length: i32): void {
  const factor = f32x4.splat(scale);
  for (let at = 0; at < length; at += 4) increase(into + at, f32x4.mul(factor, get(from + at)));
}

export function addProducts(into: i32, a: i32, b: i32, length: i32): void {
  for (let at = 0; at < length; at += 4) increase(into + at, f32x4.mul(get(a + at), get(b + at)));
}

export function dot(a: i32, b: i32, length: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at = 0; at < length; at += 4) sum = plusProduct(sum, get(a + at), get(b + at));
  return total(sum);
}

/** Writes the dot product of a vector with each of `count` rows. Four at a time share the vector's loads. */
export function dotRows(into: i32, vector: i32, rows: i32, stride: i32, count: i32, length: i32): void {
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    const first = rows + row * stride;
    let sum0 = f32x4.splat(0),
      sum1 = sum0,
      sum2 = sum0,
      sum3 = sum0;
    for (let at = 0; at < length; at += 4) {
      const factor = get(vector + at);
      sum0 = plusProduct(sum0, factor, get(first + at));
      sum1 = plusProduct(sum1, factor, get(first + stride + at));
      sum2 = plusProduct(sum2, factor, get(first + 2 * stride + at));
      sum3 = plusProduct(sum3, factor, get(first + 3 * stride + at));
    }
    write(into + row, total(sum0));
    write(into + row + 1, total(sum1));
    write(into + row + 2, total(sum2));
    write(into + row + 3, total(sum3));
  }
  for (; row < count; row++) write(into + row, dot(vector, rows + row * stride, length));
}

/** Adds each of `count` rows, times its factor, to a vector. The length is a multiple of 16. */
export function sumRows(into: i32, factors: i32, rows: i32, stride: i32, count: i32, length: i32): void {
  for (let at = 0; at < length; at += 16) {
    const first = into + at;
    let sum0 = get(first),
      sum1 = get(first + 4),
      sum2 = get(first + 8),
      sum3 = get(first + 12);
    for (let row = 0, from = (rows + at) << 2; row < count; row++, from += stride << 2) {
      const factor = v128.load32_splat((factors + row) << 2);
      sum0 = plusProduct(sum0, factor, v128.load(from));
      sum1 = plusProduct(sum1, factor, v128.load(from, 16));
      sum2 = plusProduct(sum2, factor, v128.load(from, 32));
      sum3 = plusProduct(sum3, factor, v128.load(from, 48));
    }
    put(first, sum0);
    put(first + 4, sum1);
    put(first + 8, sum2);
    put(first + 12, sum3);
  }
}

/** Adds a vector to each of `count` rows, times the row's factor. The length is a multiple of 16. */
export function addToRows(vector: i32, factors: i32, rows: i32, stride: i32, count: i32, length: i32): void {
  for (let at = 0; at < length; at += 16) {
    const part0 = get(vector + at),
      part1 = get(vector + at + 4),
      part2 = get(vector + at + 8),
      part3 = get(vector + at + 12);
    for (let row = 0, into = (rows + at) << 2; row < count; row++, into += stride << 2) {
      const factor = v128.load32_splat((factors + row) << 2);
      v128.store(into, plusProduct(v128.load(into), factor, part0));
      v128.store(into, plusProduct(v128.load(into, 16), factor, part1), 16);
      v128.store(into, plusProduct(v128.load(into, 32), factor, part2), 32);
      v128.store(into, plusProduct(v128.load(into, 48), factor, part3), 48);
    }
  }
}
