/** The arithmetic of the neural scorers. Lengths are multiples of 4, and the columns of a product multiples of 8. */
import { get, increase, plusProduct, put, read, total, write } from './vectors';

function oneMinus(x: v128): v128 {
  return f32x4.sub(f32x4.splat(1), x);
}

/** Lambert's continued fraction, within 1e-4. */
function tanh4(value: v128): v128 {
  const x = f32x4.pmax(f32x4.pmin(value, f32x4.splat(4.97)), f32x4.splat(-4.97));
  const square = f32x4.mul(x, x);
  let above = f32x4.add(f32x4.splat(378), square);
  above = plusProduct(f32x4.splat(135135), square, plusProduct(f32x4.splat(17325), square, above));
  let below = plusProduct(f32x4.splat(3150), square, f32x4.splat(28));
  below = plusProduct(f32x4.splat(135135), square, plusProduct(f32x4.splat(62370), square, below));
  return f32x4.div(f32x4.mul(x, above), below);
}

function sigmoid4(x: v128): v128 {
  const half = f32x4.splat(0.5);
  return plusProduct(half, half, tanh4(f32x4.mul(half, x)));
}

export function clear(values: i32, length: i32): void {
  memory.fill(values << 2, 0, length << 2);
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

/** One row of a product, 24 columns at a time while so many are left. */
function multiplyRow(c: i32, a: i32, aStep: i32, b: i32, bStride: i32, columns: i32, depth: i32): void {
  let column = 0;
  for (; column + 24 <= columns; column += 24) {
    const into = c + column;
    let sum0 = get(into),
      sum1 = get(into + 4),
      sum2 = get(into + 8);
    let sum3 = get(into + 12),
      sum4 = get(into + 16),
      sum5 = get(into + 20);
    for (let at = 0, fromB = (b + column) << 2; at < depth; at++, fromB += bStride << 2) {
      const factor = v128.load32_splat((a + at * aStep) << 2);
      sum0 = plusProduct(sum0, factor, v128.load(fromB));
      sum1 = plusProduct(sum1, factor, v128.load(fromB, 16));
      sum2 = plusProduct(sum2, factor, v128.load(fromB, 32));
      sum3 = plusProduct(sum3, factor, v128.load(fromB, 48));
      sum4 = plusProduct(sum4, factor, v128.load(fromB, 64));
      sum5 = plusProduct(sum5, factor, v128.load(fromB, 80));
    }
    put(into, sum0);
    put(into + 4, sum1);
    put(into + 8, sum2);
    put(into + 12, sum3);
    put(into + 16, sum4);
    put(into + 20, sum5);
  }
  for (let at = 0; column < columns && at < depth; at++)
    addScaled(c + column, b + at * bStride + column, read(a + at * aStep), columns - column);
}

/** C += A B, four rows by eight columns at a time. A has a step for each axis, so it may be read transposed. */
export function multiply(
  c: i32,
  cStride: i32,
  a: i32,
  aRowStep: i32,
  aStep: i32,
  b: i32,
  bStride: i32,
  rows: i32,
  columns: i32,
  depth: i32,
): void {
  const whole = rows & ~3;
  const rowBytes = aRowStep << 2;
  for (let column = 0; column < columns; column += 8) {
    for (let row = 0; row < whole; row += 4) {
      const c0 = c + row * cStride + column;
      const c1 = c0 + cStride;
      const c2 = c1 + cStride;
      const c3 = c2 + cStride;
      let left0 = get(c0),
        right0 = get(c0 + 4),
        left1 = get(c1),
        right1 = get(c1 + 4);
      let left2 = get(c2),
        right2 = get(c2 + 4),
        left3 = get(c3),
        right3 = get(c3 + 4);
      // Bytes, so that the inner loop has nothing to shift.
      let fromA = (a + row * aRowStep) << 2;
      for (
        let fromB = (b + column) << 2, end = fromB + ((depth * bStride) << 2);
        fromB !== end;
        fromB += bStride << 2
      ) {
        const left = v128.load(fromB);
        const right = v128.load(fromB, 16);
        let factor = v128.load32_splat(fromA);
        left0 = plusProduct(left0, factor, left);
        right0 = plusProduct(right0, factor, right);
        factor = v128.load32_splat(fromA + rowBytes);
        left1 = plusProduct(left1, factor, left);
        right1 = plusProduct(right1, factor, right);
        factor = v128.load32_splat(fromA + 2 * rowBytes);
        left2 = plusProduct(left2, factor, left);
        right2 = plusProduct(right2, factor, right);
        factor = v128.load32_splat(fromA + 3 * rowBytes);
        left3 = plusProduct(left3, factor, left);
        right3 = plusProduct(right3, factor, right);
        fromA += aStep << 2;
      }
      put(c0, left0);
      put(c0 + 4, right0);
      put(c1, left1);
      put(c1 + 4, right1);
      put(c2, left2);
      put(c2 + 4, right2);
      put(c3, left3);
      put(c3 + 4, right3);
    }
  }
  for (let row = whole; row < rows; row++)
    multiplyRow(c + row * cStride, a + row * aRowStep, aStep, b, bStride, columns, depth);
}

export function tanh(values: i32, length: i32): void {
  for (let at = values; at < values + length; at += 4) put(at, tanh4(get(at)));
}

export function tanhBackward(values: i32, gradient: i32, length: i32): void {
  for (let at = 0; at < length; at += 4) {
    put(
      gradient + at,
      f32x4.mul(get(gradient + at), oneMinus(f32x4.mul(get(values + at), get(values + at)))),
    );
  }
}

/** An LSTM step with coupled input and forget gates. `gates` holds forget, output and new, and is activated in place. */
export function cell(gates: i32, before: i32, memory: i32, output: i32, size: i32): void {
  for (let at = 0; at < size; at += 4) {
    const forget = sigmoid4(get(gates + at));
    const open = sigmoid4(get(gates + size + at));
    const fresh = tanh4(get(gates + 2 * size + at));
    put(gates + at, forget);
    put(gates + size + at, open);
    put(gates + 2 * size + at, fresh);
    const kept = plusProduct(fresh, forget, f32x4.sub(get(before + at), fresh));
    put(memory + at, kept);
    put(output + at, f32x4.mul(open, tanh4(kept)));
  }
}

/** The last four addresses are the gradients of the first three and of the output. */
export function cellBackward(
  gates: i32,
  before: i32,
  memory: i32,
  size: i32,
  toGates: i32,
  toBefore: i32,
  toMemory: i32,
  toOutput: i32,
): void {
  for (let at = 0; at < size; at += 4) {
    const forget = get(gates + at);
    const open = get(gates + size + at);
    const fresh = get(gates + 2 * size + at);
    const shown = tanh4(get(memory + at));
    const passed = f32x4.mul(get(toOutput + at), open);
    const total = plusProduct(get(toMemory + at), passed, oneMinus(f32x4.mul(shown, shown)));
    const admitted = f32x4.mul(total, oneMinus(forget));
    put(toGates + at, f32x4.mul(f32x4.mul(admitted, forget), f32x4.sub(get(before + at), fresh)));
    put(toGates + size + at, f32x4.mul(f32x4.mul(passed, shown), oneMinus(open)));
    put(toGates + 2 * size + at, f32x4.mul(admitted, oneMinus(f32x4.mul(fresh, fresh))));
    increase(toBefore + at, f32x4.mul(total, forget));
  }
}

/** An Adam step, which clears the gradient. Gradient, mean and mean square follow the values `spacing` apart. */
export function adam(values: i32, length: i32, spacing: i32, rate: f32): void {
  for (let at = values; at < values + length; at += 4) {
    const gradient = get(at + spacing);
    const mean = plusProduct(gradient, f32x4.splat(0.9), f32x4.sub(get(at + 2 * spacing), gradient));
    const square = f32x4.mul(gradient, gradient);
    const meanSquare = plusProduct(square, f32x4.splat(0.99), f32x4.sub(get(at + 3 * spacing), square));
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(meanSquare), f32x4.splat(1e-4)));
    put(at, plusProduct(get(at), f32x4.splat(-rate), step));
    put(at + spacing, f32x4.splat(0));
    put(at + 2 * spacing, mean);
    put(at + 3 * spacing, meanSquare);
  }
}
