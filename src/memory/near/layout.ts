/**
 * The index of near matches. Its entries are texts, shortest first. A key is a word with the number of times that
 * it has come before in its text, so two texts share as many keys as they share words.
 */
import { type Ints, packInts } from '../../base/columns/ints.ts';
import { hashText } from '../../base/hash.ts';
import { groupByKey, IntList, topIndices } from '../../base/lists.ts';
import { PairIndex, type StoredPairs } from '../../base/pair-index.ts';
import { SequenceList } from '../../base/sequences.ts';
import { matchWords, MOST_WORDS } from './words.ts';

/** The commonest keys have a bit in every entry, in place of long lists. */
const COMMON_KEYS = 64;
/** Texts past this many words in all are left out. */
const MOST_INDEXED = 2 ** 27;

/** The fields of the `PairIndex` number the keys. */
export interface NearIndexFields extends StoredPairs {
  /** By entry, the number that its text was given. */
  ids: Ints;
  /** By length, the first entry that is so long, and where its words start. One more closes the last length. */
  firstOfLength: Int32Array;
  wordsOfLength: Int32Array;
  /** Each entry's words, as the keys of their first occurrences. */
  words: Int32Array | Uint16Array;
  /** The keys that have bits, and two integers of those bits for each entry. */
  common: Int32Array;
  bits: Int32Array;
  /** The entries that hold any other key k are `holders[holderStarts[k]]` up to `holders[holderStarts[k + 1]]`. */
  holderStarts: Ints;
  holders: Ints;
}

export const keyOfWord = (word: string): [number, number] => [hashText(word, 1), hashText(word, 2)];

/** Both hashes of the key for a word's `nth` repetition. */
export const keyOfRepeat = (
  keys: Omit<StoredPairs, 'slots'>,
  word: number,
  nth: number,
): [number, number] => [keys.firsts[word], (keys.seconds[word] + nth) | 0];

/** Turns words into keys where they lie. */
function numberRepeats(texts: SequenceList, keys: PairIndex): void {
  const [lastSeenIn, repeats] = [new Int32Array(keys.size).fill(-1), new Int32Array(keys.size)];
  const { values } = texts;
  for (let text = 0; text < texts.size; text++) {
    for (let at = texts.start(text); at < texts.end(text); at++) {
      const word = values[at];
      if (lastSeenIn[word] === text) values[at] = keys.add(...keyOfRepeat(keys, word, ++repeats[word]));
      else repeats[word] = 0;
      lastSeenIn[word] = text;
    }
  }
}

/** Of equally near texts, the search prefers the earlier. */
export function buildNearIndex(given: Iterable<[id: number, text: string]>): NearIndexFields {
  const [keys, texts, ids, lengths] = [new PairIndex(), new SequenceList(), new IntList(), new IntList()];
  let longest = 0;
  for (const [id, text] of given) {
    const words = matchWords(text);
    if (words.length === 0 || words.length > MOST_WORDS) continue;
    if (texts.items.length + words.length > MOST_INDEXED) break;
    for (const word of words) texts.items.push(keys.add(...keyOfWord(word)));
    texts.close();
    ids.push(id);
    lengths.push(words.length);
    longest = Math.max(longest, words.length);
  }
  const { starts: firstOfLength, order } = groupByKey(lengths.view(), longest + 1);
  const wordsOfLength = new Int32Array(firstOfLength.length);
  for (let length = 0; length <= longest; length++)
    wordsOfLength[length + 1] =
      wordsOfLength[length] + length * (firstOfLength[length + 1] - firstOfLength[length]);
  const words = new (keys.size <= 2 ** 16 ? Uint16Array : Int32Array)(texts.items.length);
  let filled = 0;
  for (const text of order)
    for (let at = texts.start(text); at < texts.end(text); at++) words[filled++] = texts.values[at];

  numberRepeats(texts, keys);
  const counts = new Float64Array(keys.size);
  for (const key of texts.items.view()) counts[key]++;
  const common = Int32Array.from(topIndices(counts, COMMON_KEYS));
  const bitOf = new Int8Array(keys.size).fill(-1);
  common.forEach((key, bit) => (bitOf[key] = bit));
  const holderStarts = new Int32Array(keys.size + 1);
  counts.forEach((count, key) => (holderStarts[key + 1] = holderStarts[key] + (bitOf[key] < 0 ? count : 0)));
  const [holders, bits] = [new Int32Array(holderStarts[keys.size]), new Int32Array(2 * order.length)];
  const next = holderStarts.slice();
  order.forEach((text, entry) => {
    for (let at = texts.start(text); at < texts.end(text); at++) {
      const key = texts.values[at];
      if (bitOf[key] < 0) holders[next[key]++] = entry;
      else bits[2 * entry + (bitOf[key] >> 5)] |= 1 << bitOf[key];
    }
  });
  const entries = {
    ids: packInts(order.map((text) => ids.items[text])),
    firstOfLength,
    wordsOfLength,
    words,
  };
  return {
    ...keys.packed(),
    ...entries,
    common,
    bits,
    holderStarts: packInts(holderStarts),
    holders: packInts(holders),
  };
}
