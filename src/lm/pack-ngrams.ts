/** Lays a trie of n-grams out as the automaton that layout.ts describes. */
import { UserError } from '../base/errors.ts';
import { IntList, range } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import {
  CODE_COUNT,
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
import type { NgramTrie } from './ngram-trie.ts';

const MAX_WORD = 16_000_000;
const MAX_CELLS = 2 ** 31 - 1;
/** Tables with up to this many arcs are quick to search without empty slots. */
const FULL_TABLE_ARCS = 4;
const SLOTS_PER_ARC = 1.4;
/** The flags and code of a head fill its top byte. */
const TAG_SHIFT = 24;

/** For each level, the top byte of the head that describes each n-gram. */
type Tags = Uint8Array[];

function slotCount(arcs: number): number {
  return arcs <= FULL_TABLE_ARCS ? arcs : Math.min(Math.ceil(SLOTS_PER_ARC * arcs), WORD_MASK);
}

/** An n-gram is a state if it has children or a backoff, or is the suffix of a state. */
function markStates(trie: NgramTrie): Tags {
  const tags = trie.map(({ words }) => new Uint8Array(words.length));
  for (let level = trie.length - 2; level >= 0; level--) {
    const { backoffs, suffixes } = trie[level];
    const { starts } = trie[level + 1];
    const own = tags[level];
    for (let ngram = 0; ngram < own.length; ngram++) {
      if (starts[ngram] < starts[ngram + 1] || backoffs[ngram] !== 0) own[ngram] |= IS_STATE >>> TAG_SHIFT;
      if (level > 0 && own[ngram] !== 0) {
        tags[level - 1][suffixes[ngram]] = (IS_STATE | EXTENDS_LEFT) >>> TAG_SHIFT;
      }
    }
  }
  return tags;
}

/** Calls `visit` with the bits of the backoff of every state that has one arc. */
function forEachLoneArc(trie: NgramTrie, visit: (bits: number, level: number, ngram: number) => void): void {
  for (let level = 0; level + 1 < trie.length; level++) {
    const { buffer, byteOffset, length } = trie[level].backoffs;
    const bits = new Int32Array(buffer, byteOffset, length);
    const { starts } = trie[level + 1];
    for (let ngram = 0; ngram < length; ngram++) {
      if (starts[ngram + 1] - starts[ngram] === 1) visit(bits[ngram], level, ngram);
    }
  }
}

/** Gives codes to the commonest backoffs, and tags the states that can therefore take the single form. */
function codeBackoffs(trie: NgramTrie, tags: Tags): Float32Array {
  const distinct = new PairIndex();
  const uses = new IntList();
  forEachLoneArc(trie, (bits) => {
    const id = distinct.add(bits, 0);
    if (id === uses.length) uses.push(0);
    uses.items[id]++;
  });
  const commonest = range(uses.length)
    .sort((a, b) => uses.items[b] - uses.items[a])
    .slice(0, CODE_COUNT - 1);
  const codes = new Uint8Array(uses.length);
  commonest.forEach((id, rank) => (codes[id] = rank + 1));
  forEachLoneArc(trie, (bits, level, ngram) => {
    tags[level][ngram] |= codes[distinct.find(bits, 0)] << (CODE_SHIFT - TAG_SHIFT);
  });
  return floatCells(Int32Array.of(0, ...commonest.map((id) => distinct.firsts[id])));
}

const codeOf = (tag: number): number => tag >>> (CODE_SHIFT - TAG_SHIFT);
const flagsOf = (tag: number): number => (tag << TAG_SHIFT) & (IS_STATE | EXTENDS_LEFT);

/** For each n-gram below the highest level, the offset of its longest suffix that is a state. */
function placeStates(trie: NgramTrie, tags: Tags, firstFree: number): { states: Int32Array[]; size: number } {
  const states = trie.map(({ backoffs }) => new Int32Array(backoffs.length));
  let size = firstFree;
  for (let level = 0; level + 1 < trie.length; level++) {
    const own = states[level];
    for (let ngram = 0; ngram < own.length; ngram++) {
      if (tags[level][ngram] === 0) {
        own[ngram] = level === 0 ? ROOT : states[level - 1][trie[level].suffixes[ngram]];
      } else if (own[ngram] === ROOT) {
        size = placeChain(trie, tags, states, level, ngram, size);
      }
    }
  }
  return { states, size };
}

/** Places a state at `offset` with all that must follow it directly, and returns the next free cell. */
function placeChain(
  trie: NgramTrie,
  tags: Tags,
  states: Int32Array[],
  level: number,
  ngram: number,
  offset: number,
): number {
  states[level][ngram] = offset;
  const { starts } = trie[level + 1];
  const child = starts[ngram];
  if (codeOf(tags[level][ngram]) === 0) {
    return offset + TABLE_SLOTS + SLOT_CELLS * slotCount(starts[ngram + 1] - child);
  }
  if (tags[level + 1][child] === 0) return offset + SINGLE_NEXT + 1;
  return placeChain(trie, tags, states, level + 1, child, offset + SINGLE_NEXT);
}

/** Writes the states that have `length` words, with their arcs. */
function writeStates(
  trie: NgramTrie,
  tags: Tags,
  states: Int32Array[],
  length: number,
  cells: Int32Array,
): void {
  const floats = floatCells(cells);
  const { words, suffixes, starts, logProbabilities } = trie[length];
  const arcTags = tags[length];
  const nextState = (arc: number): number => {
    if (arcTags[arc] !== 0) return states[length][arc];
    return length === 0 ? ROOT : states[length - 1][suffixes[arc]];
  };
  const writeTable = (state: number, slots: number, start: number, end: number): void => {
    const first = state + TABLE_SLOTS;
    cells[state] = slots;
    for (let index = 0; index < slots; index++) cells[first + SLOT_CELLS * index] = NO_WORD;
    for (let arc = start; arc < end; arc++) {
      let index = state === ROOT ? words[arc] : (slotFraction(words[arc]) * slots) | 0;
      while (cells[first + SLOT_CELLS * index] !== NO_WORD) if (++index === slots) index = 0;
      const slot = first + SLOT_CELLS * index;
      cells[slot] = words[arc] | flagsOf(arcTags[arc]);
      floats[slot + SLOT_PROBABILITY] = logProbabilities[arc];
      cells[slot + SLOT_NEXT] = nextState(arc);
    }
  };
  if (length === 0) return writeTable(ROOT, words[words.length - 1] + 1, 0, words.length);

  const contexts = trie[length - 1];
  for (let context = 0; context < contexts.words.length; context++) {
    const tag = tags[length - 1][context];
    if (tag === 0) continue;
    const state = states[length - 1][context];
    const arc = starts[context];
    cells[state + SUFFIX] = length === 1 ? ROOT : states[length - 2][contexts.suffixes[context]];
    if (codeOf(tag) === 0) {
      floats[state + TABLE_BACKOFF] = contexts.backoffs[context];
      writeTable(state, slotCount(starts[context + 1] - arc), arc, starts[context + 1]);
    } else {
      cells[state] = words[arc] | flagsOf(arcTags[arc]) | (codeOf(tag) << CODE_SHIFT);
      floats[state + SINGLE_PROBABILITY] = logProbabilities[arc];
      if (arcTags[arc] === 0) cells[state + SINGLE_NEXT] = nextState(arc);
    }
  }
}

export function packNgrams(trie: NgramTrie): NgramModelFields {
  const unigrams = trie[0].words;
  const rootSlots = unigrams[unigrams.length - 1] + 1;
  if (rootSlots > MAX_WORD) {
    throw new UserError(`a language model holds at most ${MAX_WORD / 1e6} million different words`);
  }
  const tags = markStates(trie);
  const codedBackoffs = codeBackoffs(trie, tags);
  const { states, size } = placeStates(trie, tags, ROOT + TABLE_SLOTS + SLOT_CELLS * rootSlots);
  if (size > MAX_CELLS) {
    throw new UserError('the language model would be larger than 8 GiB. Use a lower order or less text');
  }
  const cells = new Int32Array(size);
  for (let length = 0; length < trie.length; length++) writeStates(trie, tags, states, length, cells);
  return { counts: trie.map(({ words }) => words.length), cells, codedBackoffs };
}
