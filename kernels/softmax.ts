/** Softmax in double precision, two numbers at a time. */
import { get, read, write } from './vectors';

/** The floor keeps logarithms finite, and products clear of denormal numbers, which are slow. */
const LEAST_EXPONENT: f64 = -30;

// The logarithm of 2 in two parts, so that a small multiple of the first is exact.
const LN2_HIGH: f64 = 6.9314718036912381649e-1;
const LN2_LOW: f64 = 1.90821492927058770002e-10;

function plusTimes(constant: f64, a: v128, b: v128): v128 {
  return f64x2.add(f64x2.splat(constant), f64x2.mul(a, b));
}

/**
 * For x up to 0. It is 2^k e^r, with r small enough for a rational approximation. The method and coefficients
 * are fdlibm's, as are those of Node's Math.exp, with which stored models were tuned.
 */
function exponential(x: v128): v128 {
  const k = f64x2.trunc(plusTimes(-0.5, f64x2.splat(Math.LOG2E), x));
  const high = f64x2.sub(x, f64x2.mul(k, f64x2.splat(LN2_HIGH)));
  const low = f64x2.mul(k, f64x2.splat(LN2_LOW));
  const r = f64x2.sub(high, low);
  const square = f64x2.mul(r, r);
  let series = plusTimes(-1.6533902205465251539e-6, square, f64x2.splat(4.13813679705723846039e-8));
  series = plusTimes(6.61375632143793436117e-5, square, series);
  series = plusTimes(-2.77777777770155933842e-3, square, series);
  series = plusTimes(1.66666666666666019037e-1, square, series);
  const c = f64x2.sub(r, f64x2.mul(square, series));
  const ratio = f64x2.div(f64x2.mul(r, c), f64x2.sub(f64x2.splat(2), c));
  const expR = f64x2.sub(f64x2.splat(1), f64x2.sub(f64x2.sub(low, ratio), high));
  // Adding to a double's exponent, which follows its 52 bits of fraction, multiplies it by a power of 2.
  return i64x2.add(expR, i64x2.shl(i64x2.extend_low_i32x4_s(i32x4.trunc_sat_f64x2_s_zero(k)), 52));
}

/** Reads the second only if it lies before `end`. */
function getTwo(address: i32, end: i32): v128 {
  return f64x2.promote_low_f32x4(
    address + 1 < end ? v128.load64_zero(address << 2) : v128.load32_zero(address << 2),
  );
}

/** Writes the second only if it lies before `end`. */
function putTwo(address: i32, end: i32, values: v128): void {
  const floats = f32x4.demote_f64x2_zero(values);
  write(address, f32x4.extract_lane(floats, 0));
  if (address + 1 < end) write(address + 1, f32x4.extract_lane(floats, 1));
}

function greatest(start: i32, end: i32): f32 {
  let lanes = f32x4.splat(-Infinity);
  let at = start;
  for (; at + 4 <= end; at += 4) lanes = f32x4.pmax(lanes, get(at));
  for (; at < end; at++) lanes = f32x4.pmax(lanes, f32x4.splat(read(at)));
  lanes = f32x4.pmax(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return max(f32x4.extract_lane(lanes, 0), f32x4.extract_lane(lanes, 1));
}

/** Turns scores into probabilities, in place. */
export function softmax(values: i32, length: i32): void {
  const end = values + length;
  const most = f64x2.splat(greatest(values, end));
  let total: f64 = 0;
  for (let at = values; at < end; at += 2) {
    const powers = exponential(f64x2.pmax(f64x2.sub(getTwo(at, end), most), f64x2.splat(LEAST_EXPONENT)));
    putTwo(at, end, powers);
    total += f64x2.extract_lane(powers, 0);
    if (at + 1 < end) total += f64x2.extract_lane(powers, 1);
  }
  for (let at = values; at < end; at += 2) putTwo(at, end, f64x2.div(getTwo(at, end), f64x2.splat(total)));
}
