/** Counts n-grams by radix sort: each length is the one before it, sorted stably by the word to its left. */
import { sequenceCount, type Sequences } from '../base/sequences.ts';
import { SENTENCE_END, SENTENCE_START, UNKNOWN } from '../text/vocabulary.ts';
import type { NgramLevel } from './ngram-trie.ts';

export interface CountedLevel extends Pick<NgramLevel, 'words' | 'suffixes' | 'starts'> {
  counts: Int32Array;
}

/** Every occurrence of the n-grams of one length, in the order of their level. */
interface Occurrences {
  /** Where in the text each begins. */
  positions: Int32Array;
  /** Its index in the level; until the level is numbered, that of its suffix. */
  ngrams: Int32Array;
  size: number;
  /** The words in each. */
  length: number;
}

function withBoundaries(sentences: Sequences): Int32Array {
  const { items, starts } = sentences;
  const count = sequenceCount(sentences);
  const text = new Int32Array(starts[count] - starts[0] + 2 * count);
  for (let sentence = 0, at = 0; sentence < count; sentence++) {
    text[at++] = SENTENCE_START;
    for (let item = starts[sentence]; item < starts[sentence + 1]; item++) text[at++] = items[item];
    text[at++] = SENTENCE_END;
  }
  return text;
}

/** Fills `longer` with the occurrences that begin one word earlier. */
function extendLeft(text: Int32Array, wordCount: number, shorter: Occurrences, longer: Occurrences): void {
  const { positions, ngrams, size, length } = shorter;
  const next = new Int32Array(wordCount + 1);
  for (let at = 0, start = 0; at < text.length; at++) {
    if (text[at] === SENTENCE_START) start = at;
    if (at - start >= length) next[text[at - length] + 1]++;
  }
  for (let word = 0; word < wordCount; word++) next[word + 1] += next[word];
  longer.size = next[wordCount];
  longer.length = length + 1;
  for (let at = 0; at < size; at++) {
    if (text[positions[at]] === SENTENCE_START) continue;
    const to = next[text[positions[at] - 1]]++;
    longer.positions[to] = positions[at] - 1;
    longer.ngrams[to] = ngrams[at];
  }
}

function countUnigrams(text: Int32Array, wordCount: number, found: Occurrences): CountedLevel {
  const frequencies = new Int32Array(wordCount);
  for (let at = 0; at < text.length; at++) frequencies[text[at]]++;
  const words = frequencies
    .map((_, word) => word)
    .filter((word) => word === UNKNOWN || frequencies[word] > 0);
  const next = new Int32Array(wordCount);
  const indices = new Int32Array(wordCount);
  for (let index = 0; index < words.length; index++) {
    indices[words[index]] = index;
    next[words[index]] = found.size;
    found.size += frequencies[words[index]];
  }
  for (let at = 0; at < text.length; at++) {
    const to = next[text[at]]++;
    found.positions[to] = at;
    found.ngrams[to] = indices[text[at]];
  }
  const counts = words.map((word) => frequencies[word]);
  return { words, suffixes: new Int32Array(words.length), starts: Int32Array.of(0, words.length), counts };
}

/** Numbers the distinct n-grams in `found`. `ngramAt` has the prefix at each position of the text. */
function numberNgrams(found: Occurrences, ngramAt: Int32Array, lower: CountedLevel): CountedLevel {
  const { positions, ngrams, size } = found;
  const starts = new Int32Array(lower.words.length + 1);
  // Pages of these that are never touched take no memory.
  const suffixes = new Int32Array(size);
  const counts = new Int32Array(size);
  let last = -1;
  for (let at = 0, lastPrefix = -1; at < size; at++) {
    const prefix = ngramAt[positions[at]];
    if (prefix !== lastPrefix || ngrams[at] !== suffixes[last]) {
      suffixes[++last] = ngrams[at];
      starts[prefix + 1]++;
      lastPrefix = prefix;
    }
    counts[last]++;
    ngrams[at] = ngramAt[positions[at]] = last;
  }
  for (let prefix = 1; prefix < starts.length; prefix++) starts[prefix] += starts[prefix - 1];
  const words = new Int32Array(last + 1);
  for (let ngram = 0; ngram <= last; ngram++) words[ngram] = lower.words[suffixes[ngram]];
  return { words, suffixes: suffixes.subarray(0, last + 1), starts, counts: counts.subarray(0, last + 1) };
}

/** The n-grams of each length up to `order`, with sentence boundaries, and the unigram `UNKNOWN`. */
export function countNgrams(sentences: Sequences, order: number): CountedLevel[] {
  const text = withBoundaries(sentences);
  let wordCount = 0;
  for (let at = 0; at < text.length; at++) wordCount = Math.max(wordCount, text[at] + 1);
  let [found, spare] = [0, 1].map((): Occurrences => {
    return {
      positions: new Int32Array(text.length),
      ngrams: new Int32Array(text.length),
      size: 0,
      length: 1,
    };
  });
  const levels = [countUnigrams(text, wordCount, found)];
  const ngramAt = new Int32Array(text.length);
  for (let at = 0; at < found.size; at++) ngramAt[found.positions[at]] = found.ngrams[at];
  while (levels.length < order) {
    extendLeft(text, wordCount, found, spare);
    [found, spare] = [spare, found];
    levels.push(numberNgrams(found, ngramAt, levels[levels.length - 1]));
  }
  return levels;
}
