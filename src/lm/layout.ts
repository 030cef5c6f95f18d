/**
 * The stored form of an n-gram model: a trie with suffix links, in one array of 32-bit cells. Each n-gram
 * is a node, and a state is the offset of a node:
 *
 *     head (word, shape)   probability   link   [children]
 *
 * Waiting for memory is most of a look-up. So the node that one look-up finds holds all that the next needs
 * to compute the addresses it will read. Probabilities and backoffs are natural logarithms in 32-bit floats.
 * In a narrow model a node has no cell for its probability: a byte of the head says which of 256 it is.
 */
export interface NgramModelFields {
  /** How many n-grams there are of each length, from 1 to the order. */
  counts: number[];
  /** One more than the largest word id. */
  unigramSlots: number;
  cells: Int32Array;
  /** For each shape, how many slots the children have. */
  shapeSlots: Int32Array;
  /**
   * The shapes that this array covers have one child, and this backoff. Each later shape has a hash table
   * of children, and its backoff in the cell before the table.
   */
  shapeBackoffs: Float32Array;
  /** Only a narrow model has these. */
  probabilities?: Float32Array;
}

/** The empty context. Its cells are zero, and the unigrams follow them in slots by word id. */
export const ROOT = 0;
export const UNIGRAMS = 4;

/** What differs between wide and narrow models. */
export interface NodeLayout {
  slotCells: number;
  wordMask: number;
  /** The cell with the longest proper suffix that is a state. */
  link: number;
  /** The cell with the offset of the first slot. Outside tables, a node that has no use for it lacks it. */
  children: number;
}

export const WIDE: NodeLayout = { slotCells: 4, wordMask: 0xffffff, link: 2, children: 3 };
export const NARROW: NodeLayout = { slotCells: 3, wordMask: 0xffff, link: 1, children: 2 };
export const LEVEL_SHIFT = 16;
export const LEVEL_MASK = 0xff;

/** The head of an empty slot. It is above every real word, which ends a search there. */
export const NO_WORD = 0xffffff;
export const SHAPE_SHIFT = 24;
export const SHAPE_MASK = 0x7f;
/** The shape of an n-gram that cannot affect a later score. */
export const NOT_A_STATE = 0;
/** The sign of a head: the only child lies where the offset of the children would be. */
export const CHILD_FOLLOWS = 1 << 31;

export const PROBABILITY = 1;

export const LINK_MASK = 0x7fffffff;
/** The sign of a link: this n-gram is a state, and the suffix of a longer state. */
export const EXTENDS_LEFT = 1 << 31;

export const TABLE_BACKOFF = -1;

/**
 * A word's first choice of slot is this fraction of the slot count. Words enter a table in rising order
 * and take the first free slot from there, wrapping round, so a search can stop at any greater word.
 */
export function slotFraction(word: number): number {
  return (Math.imul(word, 0x9e3779b1) >>> 8) / 0x1000000;
}
