import { groupByKey, range, withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import type { NgramTrie } from './ngram-trie.ts';

/** The n-grams of one length, numbered as they arrive. */
class GrowingLevel {
  /** Pairs of a prefix, one level down, and a last word. */
  readonly index = new PairIndex();
  suffixes = new Int32Array(16);
  logProbabilities = new Float32Array(16);
  backoffs = new Float32Array(16);
}

/**
 * Makes a trie of n-grams given shortest first, and otherwise in any order. Pruning may have removed a
 * prefix or suffix of one: it is put back with the probability that backing off gave it, so no score changes.
 */
export class TrieBuilder {
  private readonly levels: GrowingLevel[];

  constructor(order: number) {
    this.levels = range(order).map(() => new GrowingLevel());
  }

  hasUnigram(word: number): boolean {
    return this.levels[0].index.find(0, word) >= 0;
  }

  /** The index, among those of its length, of the n-gram of the first `length` words; or -1. */
  find(words: ArrayLike<number>, length: number): number {
    let ngram = 0;
    for (let at = 0; at < length && ngram >= 0; at++) ngram = this.levels[at].index.find(ngram, words[at]);
    return ngram;
  }

  /** Returns false for an n-gram given before. Each word of a longer n-gram must be a unigram already. */
  add(words: ArrayLike<number>, logProbability: number, backoff: number): boolean {
    const level = this.levels[words.length - 1];
    const known = level.index.size;
    let ngram = 0;
    for (let at = 0; at < words.length; at++) ngram = this.findOrImply(at, ngram, words[at]);
    if (ngram < known) return false;
    level.logProbabilities[ngram] = logProbability;
    level.backoffs[ngram] = backoff;
    return true;
  }

  /** Uses the builder up, to free each level as soon as it is sorted. */
  finish(): NgramTrie {
    const trie: NgramTrie = [];
    let lowerRanks = Int32Array.of(0);
    let wordCount = 0;
    for (let level = this.levels.shift(); level; level = this.levels.shift()) {
      const { firsts: prefixes, seconds: words } = level.index.fields();
      if (trie.length === 0) wordCount = words.reduce((most, word) => Math.max(most, word), 0) + 1;
      const byWord = groupByKey(words, wordCount).order;
      const prefixRanks = byWord.map((ngram) => lowerRanks[prefixes[ngram]]);
      const { starts, order } = groupByKey(prefixRanks, lowerRanks.length);
      const sorted = {
        words: new Int32Array(order.length),
        suffixes: new Int32Array(order.length),
        starts,
        logProbabilities: new Float32Array(order.length),
        backoffs: new Float32Array(order.length),
      };
      const ranks = new Int32Array(order.length);
      for (let rank = 0; rank < order.length; rank++) {
        const ngram = byWord[order[rank]];
        ranks[ngram] = rank;
        sorted.words[rank] = words[ngram];
        sorted.suffixes[rank] = lowerRanks[level.suffixes[ngram]];
        sorted.logProbabilities[rank] = level.logProbabilities[ngram];
        sorted.backoffs[rank] = level.backoffs[ngram];
      }
      trie.push(this.levels.length > 0 ? sorted : { ...sorted, backoffs: new Float32Array(0) });
      lowerRanks = ranks;
    }
    return trie;
  }

  private findOrImply(depth: number, prefix: number, word: number): number {
    const level = this.levels[depth];
    const known = level.index.size;
    const ngram = level.index.add(prefix, word);
    if (ngram < known) return ngram;
    if (ngram === level.suffixes.length) {
      level.suffixes = withRoom(level.suffixes, ngram + 1);
      level.logProbabilities = withRoom(level.logProbabilities, ngram + 1);
      level.backoffs = withRoom(level.backoffs, ngram + 1);
    }
    if (depth > 0) {
      const lower = this.levels[depth - 1];
      const suffix = this.findOrImply(depth - 1, lower.suffixes[prefix], word);
      level.suffixes[ngram] = suffix;
      level.logProbabilities[ngram] = lower.backoffs[prefix] + lower.logProbabilities[suffix];
    }
    return ngram;
  }
}
