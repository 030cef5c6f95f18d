/**
 * Stupid backoff (Brants et al. 2007): c(hw) / c(h), or else 0.4 times the score with a shorter history.
 *
 * A backoff model charges nothing for a history that it lacks, but stupid backoff does. So each n-gram
 * pays here for all the steps down to it from the full order, and no history has a weight. Histories are
 * padded with sentence starts, so an n-gram that begins with one is of the full order.
 */
import { withRoom } from '../base/lists.ts';
import { SENTENCE_START, UNKNOWN } from '../text/vocabulary.ts';
import type { NgramModelFields } from './layout.ts';
import { LOG_ZERO } from './ngram-trie.ts';
import { packNgrams } from './pack-ngrams.ts';
import { TrieBuilder } from './trie-builder.ts';

const LOG_BACKOFF = Math.log(0.4);

/** Takes counted n-grams, shortest first. */
export class StupidBackoffBuilder {
  private readonly order: number;
  private readonly trie: TrieBuilder;
  /** By length from 0, and then by the trie's index. Only histories need theirs kept. */
  private readonly counts: Float64Array[];

  /** `total` is the number of words in the text that was counted. */
  constructor(order: number, total: number) {
    this.order = order;
    this.trie = new TrieBuilder(order);
    this.counts = Array.from({ length: order }, (_, length) => Float64Array.of(length === 0 ? total : 0));
    // As one rare word. The count of all rare words together would favour it over most real ones.
    this.add([UNKNOWN], 1);
  }

  knows(word: number): boolean {
    return this.trie.hasUnigram(word);
  }

  /** The count of all but the last word, or 0. */
  historyCount(words: ArrayLike<number>): number {
    const length = words.length - 1;
    return this.counts[length][this.trie.find(words, length)] ?? 0;
  }

  /** Returns false for an n-gram given before. Its history must have a count, and its words be known. */
  add(words: ArrayLike<number>, count: number): boolean {
    const { order, trie, counts } = this;
    const { length } = words;
    const opens = words[0] === SENTENCE_START;
    const score = Math.log(count / this.historyCount(words)) + (opens ? 0 : order - length) * LOG_BACKOFF;
    if (!trie.add(words, opens && length === 1 ? LOG_ZERO : score, 0)) return false;
    if (length < order) {
      const ngram = trie.find(words, length);
      counts[length] = withRoom(counts[length], ngram + 1);
      counts[length][ngram] = count;
    }
    return true;
  }

  /** Uses the builder up. */
  finish(): NgramModelFields {
    this.counts.length = 0;
    return packNgrams(this.trie.finish());
  }
}
