import { get, plusProduct, put, total, write } from './vectors';

/** The floor keeps logarithms finite, and products clear of denormal numbers, which are slow. */
const LEAST_EXPONENT: f32 = -30;

/** For x up to 0. It is 2^k e^r, with r small enough for Taylor's series to be right to six digits. */
function exponential(x: v128): v128 {
  const k = f32x4.nearest(f32x4.mul(x, f32x4.splat(Mathf.LOG2E)));
  const r = plusProduct(x, k, f32x4.splat(-Mathf.LN2));
  let series = plusProduct(f32x4.splat(1.0 / 120), r, f32x4.splat(1.0 / 720));
  series = plusProduct(f32x4.splat(1.0 / 24), r, series);
  series = plusProduct(f32x4.splat(1.0 / 6), r, series);
  series = plusProduct(f32x4.splat(0.5), r, series);
  series = plusProduct(f32x4.splat(1), r, plusProduct(f32x4.splat(1), r, series));
  // Adding to a float's exponent, which follows its 23 bits of fraction, multiplies it by a power of 2.
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(k), 23));
}

/** Turns scores into probabilities, in place. It overwrites what follows them, up to a multiple of 4. */
export function softmax(values: i32, length: i32): void {
  const end = values + length;
  for (let at = length; (at & 3) !== 0; at++) write(values + at, -Infinity);
  let most = f32x4.splat(-Infinity);
  for (let at = values; at < end; at += 4) most = f32x4.pmax(most, get(at));
  most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 2, 3, 0, 1));
  most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 1, 0, 3, 2));
  let sums = f32x4.splat(0);
  for (let at = values; at < end; at += 4) {
    const powers = exponential(f32x4.pmax(f32x4.sub(get(at), most), f32x4.splat(LEAST_EXPONENT)));
    put(at, powers);
    sums = f32x4.add(sums, powers);
  }
  const factor = f32x4.splat(1 / total(sums));
  for (let at = values; at < end; at += 4) put(at, f32x4.mul(get(at), factor));
}
