import { UserError } from '../base/errors.ts';

export const DEFAULT_ORDER = 5;
export const MAX_ORDER = 16;

export function checkOrder(order: number): void {
  if (Number.isInteger(order) && order >= 1 && order <= MAX_ORDER) return;
  throw new UserError(`the order of a language model is a whole number from 1 to ${MAX_ORDER}, not ${order}`);
}

/** What stands for the logarithm of zero: ARPA's customary -99, in natural units. */
export const LOG_ZERO = -99 * Math.LN10;

/** The n-grams of one length, sorted by their prefix and then by their last word. */
export interface NgramLevel {
  /** The last word. */
  words: Int32Array;
  /** The index, one level down, of the n-gram without its first word. */
  suffixes: Int32Array;
  /** The n-grams whose prefix is p, one level down, run from `starts[p]` up to `starts[p + 1]`. */
  starts: Int32Array;
  /** Natural logarithms, like the backoffs. */
  logProbabilities: Float32Array;
  /** Empty at the highest level. */
  backoffs: Float32Array;
}

/**
 * A backoff model before packing: unigrams, then bigrams, and so on. Below the unigrams lies the empty
 * n-gram, with index 0. Every prefix and suffix of an n-gram is present, and so is the unigram `UNKNOWN`.
 */
export type NgramTrie = NgramLevel[];
