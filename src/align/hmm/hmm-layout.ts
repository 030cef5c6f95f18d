/** What hmm.ts and its kernel share: addresses of floats in their memory. */

/** Four partial sums for each bucket of moves. */
export const MOVES = 0;
/** The weights of those buckets. */
export const JUMPS = 36;
/** Rows of one float for each position. Zeros fill the last vector, and one more vector follows. */
export const ROWS = 48;

// The model for a sentence of this length, by row.
/** All bits set at each position. */
export const INSIDE = 0;
export const FIRSTS = 1;
export const LASTS = 2;
/** Turns the weights of the moves that are open from a place into probabilities. */
export const NORMALISERS = 3;
/** The weight of each far move from a place. */
export const FAR_BACKS = 4;
export const FAR_AHEADS = 5;
export const MODEL_ROWS = 6;

/** The chance that the first link, and the last, is to each position. */
export const STARTS = 6;
export const ENDS = 7;
/** Backward probabilities at the current word. */
export const FUTURES = 8;
/** What flows along the moves at the current word, and its sums from the right. */
export const FLOWS = 9;
export const TAILS = 10;
/** Two rows follow for the start, and two for each word. */
export const FIXED_ROWS = 11;
