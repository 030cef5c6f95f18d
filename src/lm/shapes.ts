/** Chooses which n-grams are states, and gives each state one of the few shapes that fit in a node's head. */
import { floatsOf, IntList, range } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { type NgramModelFields, NOT_A_STATE, SHAPE_MASK } from './layout.ts';
import type { NgramTrie } from './ngram-trie.ts';

/** Set in a tag, beside the shape, for a state that is the suffix of a longer one. */
export const SUFFIX_OF_STATE = SHAPE_MASK + 1;

export interface Shapes extends Pick<NgramModelFields, 'shapeSlots' | 'shapeBackoffs'> {
  /** By level and n-gram. */
  tags: Uint8Array[];
}

/** Tables with up to this many children are quick to search without empty slots. */
const FULL_TABLE_SLOTS = 4;
const MAX_LOAD = 0.85;
/** The ratio between sizes of table. About a hundred sizes then reach the largest vocabulary. */
const SIZE_STEP = 1.15;

function slotCount(children: number): number {
  if (children <= FULL_TABLE_SLOTS) return children;
  let slots = FULL_TABLE_SLOTS;
  while (MAX_LOAD * slots < children) slots = Math.ceil(SIZE_STEP * slots);
  return slots;
}

/** The bits of each level's backoffs, to use as keys. */
function backoffBits(trie: NgramTrie, level: number): Int32Array {
  const { buffer, byteOffset, length } = trie[level].backoffs;
  return new Int32Array(buffer, byteOffset, length);
}

/** The sizes of table needed, and the backoffs of the n-grams with one child, commonest first. */
function survey(trie: NgramTrie): { tableSizes: number[]; loneBackoffs: number[] } {
  const sizes = new Set([0, 1]);
  const backoffs = new PairIndex();
  const uses = new IntList();
  for (let level = 0; level + 1 < trie.length; level++) {
    const bits = backoffBits(trie, level);
    const { starts } = trie[level + 1];
    for (let ngram = 0; ngram < bits.length; ngram++) {
      const children = starts[ngram + 1] - starts[ngram];
      if (children > 1) sizes.add(slotCount(children));
      if (children !== 1) continue;
      const id = backoffs.add(bits[ngram], 0);
      if (id === uses.length) uses.push(0);
      uses.items[id]++;
    }
  }
  const commonest = range(uses.length).sort((a, b) => uses.items[b] - uses.items[a]);
  return {
    tableSizes: [...sizes].sort((a, b) => a - b),
    loneBackoffs: commonest.map((id) => backoffs.firsts[id]),
  };
}

/** An n-gram is a state if it has children or a backoff, or is the suffix of a state. */
export function chooseShapes(trie: NgramTrie): Shapes {
  const { tableSizes, loneBackoffs } = survey(trie);
  const coded = loneBackoffs.slice(0, SHAPE_MASK - tableSizes.length);
  const codes = new PairIndex();
  for (const bits of coded) codes.add(bits, 0);
  const shapeBackoffs = floatsOf(Int32Array.of(0, ...coded));
  const shapeSlots = Int32Array.of(0, ...coded.map(() => 1), ...tableSizes);

  const tags = trie.map(({ words }) => new Uint8Array(words.length));
  for (let level = trie.length - 2; level >= 0; level--) {
    const { backoffs, suffixes } = trie[level];
    const { starts } = trie[level + 1];
    const bits = backoffBits(trie, level);
    const own = tags[level];
    for (let ngram = 0; ngram < own.length; ngram++) {
      const children = starts[ngram + 1] - starts[ngram];
      if (children === 0 && backoffs[ngram] === 0 && own[ngram] === NOT_A_STATE) continue;
      const code = children === 1 ? codes.find(bits[ngram], 0) : -1;
      own[ngram] |= code >= 0 ? 1 + code : shapeBackoffs.length + tableSizes.indexOf(slotCount(children));
      if (level > 0) tags[level - 1][suffixes[ngram]] = SUFFIX_OF_STATE;
    }
  }
  return { tags, shapeSlots, shapeBackoffs };
}
