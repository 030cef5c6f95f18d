import { SENTENCE_START, UNKNOWN } from '../text/vocabulary.ts';
import {
  CODE_SHIFT,
  EXTENDS_LEFT,
  floatCells,
  IS_STATE,
  type NgramModelFields,
  NO_WORD,
  ROOT,
  SINGLE_NEXT,
  SINGLE_PROBABILITY,
  SLOT_CELLS,
  SLOT_NEXT,
  SLOT_PROBABILITY,
  slotFraction,
  SUFFIX,
  TABLE_BACKOFF,
  TABLE_SLOTS,
  WORD_MASK,
} from './layout.ts';

export type { NgramModelFields };

/**
 * Look-up in a packed backoff model. A state stands for the longest suffix of the history that can affect
 * a later score, so histories with equal states can be recombined. States are never negative.
 */
export class NgramModel {
  readonly order: number;
  /** After `SENTENCE_START`. */
  readonly startState: number;
  /** No context. */
  readonly emptyState: number = ROOT;
  /** Set by `score`: the state after the word. */
  state: number = ROOT;
  /**
   * Set by `score`. Score a fragment from `emptyState`: at the first word where this is true, no left
   * context can change the state after that word, and so no later score. The words up to and including
   * that one must be scored again once the context is known. There are at most `order - 1` of them
   * (one in a unigram model).
   */
  independentLeft = true;
  private readonly cells: Int32Array;
  private readonly floats: Float32Array;
  private readonly codedBackoffs: Float32Array;
  private readonly rootSlots: number;

  constructor({ counts, cells, codedBackoffs }: NgramModelFields) {
    this.order = counts.length;
    this.cells = cells;
    this.floats = floatCells(cells);
    this.codedBackoffs = codedBackoffs;
    this.rootSlots = cells[ROOT];
    this.score(ROOT, SENTENCE_START);
    this.startState = this.state;
  }

  knows(word: number): boolean {
    return (
      word > UNKNOWN &&
      word < this.rootSlots &&
      this.cells[ROOT + TABLE_SLOTS + SLOT_CELLS * word] !== NO_WORD
    );
  }

  /** The natural logarithm of the word's probability. A word that the model lacks scores as `UNKNOWN`. */
  score(state: number, word: number): number {
    const { cells, floats } = this;
    if (!this.knows(word)) word = UNKNOWN;
    let slot = ROOT + TABLE_SLOTS + SLOT_CELLS * word;
    let backoff = 0;
    let context = state;
    for (; context !== ROOT; context = cells[context + SUFFIX]) {
      const head = cells[context];
      const code = head >>> CODE_SHIFT;
      if (code === 0) {
        const found = findSlot(cells, context, word);
        if (found >= 0) {
          slot = found;
          break;
        }
        backoff += floats[context + TABLE_BACKOFF];
      } else if ((head & WORD_MASK) === word) {
        this.state = head & IS_STATE ? context + SINGLE_NEXT : cells[context + SINGLE_NEXT];
        this.independentLeft = context !== state || (head & EXTENDS_LEFT) === 0;
        return backoff + floats[context + SINGLE_PROBABILITY];
      } else {
        backoff += this.codedBackoffs[code];
      }
    }
    this.state = cells[slot + SLOT_NEXT];
    this.independentLeft = context !== state || (cells[slot] & EXTENDS_LEFT) === 0;
    return backoff + floats[slot + SLOT_PROBABILITY];
  }
}

/** The offset of the word's slot in a table other than the root, or -1. */
function findSlot(cells: Int32Array, table: number, word: number): number {
  const slots = cells[table];
  let index = (slotFraction(word) * slots) | 0;
  for (let left = slots; left > 0; left--) {
    const slot = table + TABLE_SLOTS + SLOT_CELLS * index;
    const found = cells[slot] & WORD_MASK;
    if (found >= word) return found === word ? slot : -1;
    if (++index === slots) index = 0;
  }
  return -1;
}
