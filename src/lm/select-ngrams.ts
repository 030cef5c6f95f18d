import { range } from '../base/lists.ts';
import type { NgramTrie } from './ngram-trie.ts';

/** The n-grams that `isKept` flags, by level. With each, its prefix and its suffix must be flagged. */
export function selectNgrams(trie: NgramTrie, isKept: readonly Uint8Array[]): NgramTrie {
  let lowerKept = [0];
  let lowerRanks = Int32Array.of(0, 1);
  return trie.map(({ words, suffixes, starts, logProbabilities, backoffs }, level) => {
    const kept = range(words.length).filter((ngram) => isKept[level][ngram]);
    // How many of the n-grams before each are kept, which is its new index.
    const ranks = new Int32Array(words.length + 1);
    isKept[level].forEach((flag, ngram) => (ranks[ngram + 1] = ranks[ngram] + flag));
    const selected = {
      words: Int32Array.from(kept, (ngram) => words[ngram]),
      suffixes: Int32Array.from(kept, (ngram) => lowerRanks[suffixes[ngram]]),
      starts: Int32Array.from([...lowerKept, starts.length - 1], (prefix) => ranks[starts[prefix]]),
      logProbabilities: Float32Array.from(kept, (ngram) => logProbabilities[ngram]),
      backoffs: backoffs.length > 0 ? Float32Array.from(kept, (ngram) => backoffs[ngram]) : backoffs,
    };
    [lowerKept, lowerRanks] = [kept, ranks];
    return selected;
  });
}
