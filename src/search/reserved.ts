import type { FrameTest } from './frame-test.ts';

// What a target word may be.
export const FREE = 0;
/** A placeholder or a number, which comes out only where the input demands or licenses it. */
export const RESERVED = 1;
/** A bracket or a quotation mark. A rule may also bring in a whole pair of them. */
export const PAIRED = 2;

export interface ReservedWords {
  /** By target word. */
  kinds: Uint8Array;
  /** By opening mark. */
  closers: Map<number, number>;
}

/** Whether `symbols` from `start` up to `end` bring in what the input lacks. */
export function bringsIn(
  { kinds, closers }: ReservedWords,
  symbols: ArrayLike<number>,
  start: number,
  end: number,
  test?: FrameTest,
): boolean {
  let awaited: number | undefined;
  for (let at = start; at < end; at++) {
    const word = symbols[at];
    if (word === awaited) awaited = undefined;
    else if (word < 0 || word >= kinds.length || kinds[word] === FREE) continue;
    else if (kinds[word] === PAIRED && awaited !== undefined) return true;
    else if (test?.licenses(word)) continue;
    else if ((awaited = closers.get(word)) === undefined) return true;
  }
  return awaited !== undefined;
}
