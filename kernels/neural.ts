/** The networks' activations and optimiser. Lengths are multiples of 4. */
import { get, increase, plusProduct, put } from './vectors';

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

/** An Adam step, which clears the gradient. Its two lanes, the mean and the mean square follow the values `spacing` apart. */
export function adam(values: i32, length: i32, spacing: i32, rate: f32): void {
  for (let at = values; at < values + length; at += 4) {
    const gradient = f32x4.add(get(at + spacing), get(at + 2 * spacing));
    const mean = plusProduct(gradient, f32x4.splat(0.9), f32x4.sub(get(at + 3 * spacing), gradient));
    const square = f32x4.mul(gradient, gradient);
    const meanSquare = plusProduct(square, f32x4.splat(0.99), f32x4.sub(get(at + 4 * spacing), square));
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(meanSquare), f32x4.splat(1e-4)));
    put(at, plusProduct(get(at), f32x4.splat(-rate), step));
    put(at + spacing, f32x4.splat(0));
    put(at + 2 * spacing, f32x4.splat(0));
    put(at + 3 * spacing, mean);
    put(at + 4 * spacing, meanSquare);
  }
}
