/** Makes it on first use. A long pattern of Unicode classes, or a first `Intl` object, takes milliseconds to make. */
export function lazy<T extends object>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
