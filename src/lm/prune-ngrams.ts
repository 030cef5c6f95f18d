/** Drops the n-grams that say least beyond what backing off would (Seymore and Rosenfeld 1996). */
import { sum } from '../base/lists.ts';
import type { NgramTrie } from './ngram-trie.ts';
import { selectNgrams } from './select-ngrams.ts';

/** Unigrams and bigrams all stay. */
const FIRST_PRUNED = 2;
/** An n-gram comes about this much less often in new text of the same size. */
const DISCOUNT = 0.85;
const ROUNDING = 1e-5;

/** By n-gram: its frequency times its log gain over backing off, or more if a longer one needs it. */
function worthsOf(trie: NgramTrie, frequencies: Int32Array[]): Float32Array[] {
  const worths = trie.map(({ words }, level) =>
    new Float32Array(words.length).fill(level < FIRST_PRUNED ? Infinity : 0),
  );
  for (let level = trie.length - 1; level >= FIRST_PRUNED; level--) {
    const { starts, suffixes, logProbabilities } = trie[level];
    const [lower, own, below] = [trie[level - 1], worths[level], worths[level - 1]];
    for (let context = 0; context < below.length; context++) {
      for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
        const suffix = suffixes[ngram];
        const gain = logProbabilities[ngram] - lower.logProbabilities[suffix];
        own[ngram] = Math.max(own[ngram], (frequencies[level][ngram] - DISCOUNT) * gain);
        below[context] = Math.max(below[context], own[ngram]);
        below[suffix] = Math.max(below[suffix], own[ngram]);
      }
    }
  }
  return worths;
}

/** The least of the `quota` highest. */
function floorOf(worths: Float32Array[], quota: number): number {
  const all = new Float32Array(sum(worths.map(({ length }) => length)));
  let filled = 0;
  for (const level of worths) {
    all.set(level, filled);
    filled += level.length;
  }
  return all.sort()[all.length - quota];
}

/** Sets the backoffs so that probabilities sum to one. Each n-gram's suffix is present, and gives its lower score. */
function renormalise(trie: NgramTrie): void {
  for (let level = FIRST_PRUNED; level < trie.length; level++) {
    const [{ starts, suffixes, logProbabilities }, lower] = [trie[level], trie[level - 1]];
    for (let context = 0; context < lower.backoffs.length; context++) {
      let left = 1;
      let leftBelow = 1;
      for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
        left -= Math.exp(logProbabilities[ngram]);
        leftBelow -= Math.exp(lower.logProbabilities[suffixes[ngram]]);
      }
      // Rounding can leave nothing to divide, and would keep equal backoffs from sharing a shape.
      const backoff = Math.log(left / leftBelow);
      if (left > 0 && leftBelow > 0 && Math.abs(backoff - lower.backoffs[context]) > ROUNDING)
        lower.backoffs[context] = backoff;
    }
  }
}

/** Keeps about `quota` n-grams. `frequencies` are by level and n-gram. */
export function pruneNgrams(trie: NgramTrie, frequencies: Int32Array[], quota: number): NgramTrie {
  const worths = worthsOf(trie, frequencies);
  const floor = floorOf(worths, quota);
  const isKept = worths.map((level) =>
    new Uint8Array(level.length).map((_, at) => Number(level[at] >= floor)),
  );
  const pruned = selectNgrams(trie, isKept);
  renormalise(pruned);
  return pruned;
}
