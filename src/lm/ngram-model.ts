import { floatsOf } from '../base/lists.ts';
import { SENTENCE_START, UNKNOWN } from '../text/vocabulary.ts';
import type { NgramModelFields } from './layout.ts';
import * as layout from './layout.ts';

// V8 folds a module's own constants into compiled code, but loads imported ones at every use.
const { CHILD_FOLLOWS, EXTENDS_LEFT, LEVEL_MASK, LEVEL_SHIFT, LINK_MASK, NO_WORD, NOT_A_STATE } = layout;
const { PROBABILITY, ROOT, SHAPE_MASK, SHAPE_SHIFT, TABLE_BACKOFF, UNIGRAMS, slotFraction } = layout;

export type { NgramModelFields };

interface Ngram {
  words: number[];
  logProbability: number;
  backoff: number;
}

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
  /** Never read. JavaScript has no prefetch, but a load whose value is kept does the same. */
  private prefetched = 0;
  private readonly cells: Int32Array;
  private readonly floats: Float32Array;
  private readonly shapeSlots: Int32Array;
  private readonly shapeBackoffs: Float32Array;
  private readonly unigramSlots: number;
  private readonly probabilities: Float32Array | undefined;
  private readonly nodes: layout.NodeLayout;

  constructor({ counts, unigramSlots, cells, shapeSlots, shapeBackoffs, probabilities }: NgramModelFields) {
    this.probabilities = probabilities;
    this.nodes = probabilities ? layout.NARROW : layout.WIDE;
    this.order = counts.length;
    this.cells = cells;
    this.floats = floatsOf(cells);
    this.shapeSlots = shapeSlots;
    this.shapeBackoffs = shapeBackoffs;
    this.unigramSlots = unigramSlots;
    this.score(ROOT, SENTENCE_START);
    this.startState = this.state;
  }

  knows(word: number): boolean {
    return (
      word > UNKNOWN &&
      word < this.unigramSlots &&
      this.cells[UNIGRAMS + this.nodes.slotCells * word] !== NO_WORD
    );
  }

  /** The natural logarithm of the word's probability. A word that the model lacks scores as `UNKNOWN`. */
  score(state: number, word: number): number {
    const { cells, floats, shapeSlots, shapeBackoffs } = this;
    const { slotCells, wordMask, link: linkCell, children: childrenCell } = this.nodes;
    if (!this.knows(word)) word = UNKNOWN;
    const fraction = slotFraction(word);
    let node = UNIGRAMS + slotCells * word;
    let backoff = 0;
    let context = state;
    while (context !== ROOT) {
      const shape = shapeOf(cells[context]);
      const children = childrenOf(cells, context, childrenCell);
      const weight = shape < shapeBackoffs.length ? shapeBackoffs[shape] : floats[children + TABLE_BACKOFF];
      // Most words need the shorter context too, so wait for both places in memory at once.
      const shorter = cells[context + linkCell] & LINK_MASK;
      const shorterIndex = (fraction * shapeSlots[shapeOf(cells[shorter])]) | 0;
      this.prefetched = cells[childrenOf(cells, shorter, childrenCell) + slotCells * shorterIndex] | 0;

      const child = findChild(cells, children, shapeSlots[shape], word, fraction, slotCells, wordMask);
      if (child >= 0) {
        node = child;
        break;
      }
      backoff += weight;
      context = shorter;
    }
    const link = cells[node + linkCell];
    this.state = shapeOf(cells[node]) === NOT_A_STATE ? link : node;
    this.independentLeft = context !== state || (link & EXTENDS_LEFT) === 0;
    return backoff + this.probabilityOf(node);
  }

  /** The n-grams of one length, in the order of their word ids. */
  *ngrams(length: number): Generator<Ngram> {
    const { cells, floats, shapeBackoffs } = this;
    const words: number[] = [];
    // For each word of the n-gram, the nodes still to be visited.
    const pending = [this.childrenLastFirst(ROOT)];
    while (pending.length > 0) {
      const node = pending[pending.length - 1].pop();
      if (node === undefined) {
        pending.pop();
        continue;
      }
      words[pending.length - 1] = cells[node] & this.nodes.wordMask;
      if (pending.length < length) {
        pending.push(this.childrenLastFirst(node));
        continue;
      }
      const shape = shapeOf(cells[node]);
      const backoff =
        shape < shapeBackoffs.length
          ? shapeBackoffs[shape]
          : floats[childrenOf(cells, node, this.nodes.children) + TABLE_BACKOFF];
      yield { words: words.slice(), logProbability: this.probabilityOf(node), backoff };
    }
  }

  private probabilityOf(node: number): number {
    const { probabilities } = this;
    if (probabilities === undefined) return this.floats[node + PROBABILITY];
    return probabilities[(this.cells[node] >> LEVEL_SHIFT) & LEVEL_MASK];
  }

  private childrenLastFirst(node: number): number[] {
    const { cells } = this;
    const { slotCells, wordMask } = this.nodes;
    const slots = node === ROOT ? this.unigramSlots : this.shapeSlots[shapeOf(cells[node])];
    if (slots === 0) return [];
    const children: number[] = [];
    const first = node === ROOT ? UNIGRAMS : childrenOf(cells, node, this.nodes.children);
    for (let slot = first; slot < first + slotCells * slots; slot += slotCells) {
      if (cells[slot] !== NO_WORD) children.push(slot);
    }
    return slots > 1 ? children.sort((a, b) => (cells[b] & wordMask) - (cells[a] & wordMask)) : children;
  }
}

const shapeOf = (head: number): number => (head >> SHAPE_SHIFT) & SHAPE_MASK;

const childrenOf = (cells: Int32Array, state: number, cell: number): number =>
  cells[state] & CHILD_FOLLOWS ? state + cell : cells[state + cell];

/** The offset of the word's node, or -1. */
function findChild(
  cells: Int32Array,
  children: number,
  slots: number,
  word: number,
  fraction: number,
  slotCells: number,
  wordMask: number,
): number {
  let index = (fraction * slots) | 0;
  for (let left = slots; left > 0; left--) {
    const node = children + slotCells * index;
    const found = cells[node] & wordMask;
    if (found >= word) return found === word ? node : -1;
    if (++index === slots) index = 0;
  }
  return -1;
}
