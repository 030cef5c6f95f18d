/** Four floats at a time. Addresses count floats, as indices of a Float32Array over the memory do. */

export function read(address: i32): f32 {
  return load<f32>(address << 2);
}

export function write(address: i32, value: f32): void {
  store<f32>(address << 2, value);
}

export function get(address: i32): v128 {
  return v128.load(address << 2);
}

export function put(address: i32, value: v128): void {
  v128.store(address << 2, value);
}

export function increase(address: i32, value: v128): void {
  put(address, f32x4.add(get(address), value));
}

export function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function total(x: v128): f32 {
  return (
    f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1) + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3)
  );
}
