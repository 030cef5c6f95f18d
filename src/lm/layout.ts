/**
 * The stored form of an n-gram model: an automaton in one array of 32-bit cells. A state is a context,
 * known by the offset of its first cell, and an arc is an n-gram. Most states have a single arc and one
 * of a few backoff weights, so there are two forms:
 *
 *     table:  head (slot count)    suffix  backoff      then for each slot:  head (word)  probability  next
 *     single: head (word, code)    suffix  probability  then the next state itself, or its offset
 *
 * Probabilities and backoffs are natural logarithms as 32-bit floats. docs/language-model.md has more.
 */
export interface NgramModelFields {
  /** How many n-grams there are of each length, from 1 to the order. */
  counts: number[];
  cells: Int32Array;
  /** The backoffs of single states, by code. Code 0 marks a table. */
  codedBackoffs: Float32Array;
}

/** The empty context: a table with a slot for each word id. */
export const ROOT = 0;

/** The low bits of a head: an arc's word, or a table's slot count. */
export const WORD_MASK = 0xffffff;
/** The word of an empty slot. It is above every real word, which ends a search there. */
export const NO_WORD = WORD_MASK;
/** The arc's n-gram is itself the next state. Otherwise a suffix of it is. */
export const IS_STATE = 1 << 24;
/** The arc's n-gram is a state, and the suffix of a longer state. */
export const EXTENDS_LEFT = 1 << 25;
export const CODE_SHIFT = 26;
export const CODE_COUNT = 64;

/** The state for the context without its first word. */
export const SUFFIX = 1;

export const TABLE_BACKOFF = 2;
export const TABLE_SLOTS = 3;
export const SLOT_PROBABILITY = 1;
export const SLOT_NEXT = 2;
export const SLOT_CELLS = 3;

export const SINGLE_PROBABILITY = 2;
export const SINGLE_NEXT = 3;

/**
 * A word's first choice of slot is this fraction of the slot count. Words enter a table in rising order
 * and take the first free slot from there, wrapping round, so a search can stop at any greater word.
 */
export function slotFraction(word: number): number {
  return (Math.imul(word, 0x9e3779b1) >>> 8) / 0x1000000;
}

/** The same cells, read as floats. */
export function floatCells(cells: Int32Array): Float32Array {
  return new Float32Array(cells.buffer, cells.byteOffset, cells.length);
}
