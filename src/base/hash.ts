/** Folds `value` into a 32-bit hash. Stored tables depend on it, so it must never change. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(Math.imul(hash, 0x9e3779b1) ^ value, 0x85ebca6b);
  return product ^ (product >>> 15);
}

export function hashRange(values: Int32Array, start: number, end: number, seed = 1): number {
  let hash = seed;
  for (let at = start; at < end; at++) hash = mix(hash, values[at]);
  return hash;
}

export function hashText(text: string, seed = 1): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** The smallest power of two that leaves a table of `count` keys at most two-thirds full. */
export function tableSize(count: number): number {
  return 2 ** Math.ceil(Math.log2(1.5 * count + 2));
}
