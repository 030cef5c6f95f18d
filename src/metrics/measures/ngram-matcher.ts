import { withRoom } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';

/** The parent of a unigram in a trie of n-grams. */
export const ROOT = -1;

/** Adds every n-gram of `words` to a trie and to `counts`, which is replaced if it is too short. */
export function countNgrams(
  words: Int32Array,
  order: number,
  trie: PairIndex,
  counts: Int32Array,
): Int32Array {
  counts = withRoom(counts, trie.size + order * words.length);
  for (let start = 0; start < words.length; start++) {
    const end = Math.min(start + order, words.length);
    for (let at = start, node = ROOT; at < end; at++) {
      node = trie.add(node, words[at]);
      counts[node]++;
    }
  }
  return counts;
}

/** Matches hypotheses against one segment's references, each n-gram as often as any one reference has it. */
export class NgramMatcher {
  /** The references' n-grams as (prefix, last word). A prefix is numbered before its extensions. */
  readonly trie = new PairIndex();
  private readonly order: number;
  private readonly matches: Float64Array;
  private limits = new Int32Array(0);
  private counts: Int32Array = new Int32Array(0);

  constructor(order: number) {
    this.order = order;
    this.matches = new Float64Array(order);
  }

  load(references: readonly Int32Array[]): void {
    const { trie } = this;
    this.limits.fill(0, 0, trie.size);
    trie.clear();
    for (const reference of references) {
      const counts = (this.counts = countNgrams(reference, this.order, trie, this.counts));
      const limits = (this.limits = withRoom(this.limits, trie.size));
      for (let node = 0; node < trie.size; node++) {
        limits[node] = Math.max(limits[node], counts[node]);
        counts[node] = 0;
      }
    }
  }

  /** Matches of each length from 1, valid until the next call. `weights` gives each node's worth, if not 1. */
  match(hypothesis: Int32Array, weights?: Float64Array): Float64Array {
    const { trie, order, matches, limits, counts } = this;
    for (let index = 0; index < order; index++) matches[index] = 0;
    for (let start = 0; start < hypothesis.length; start++) {
      const end = Math.min(start + order, hypothesis.length);
      for (let at = start, node = ROOT; at < end; at++) {
        node = trie.find(node, hypothesis[at]);
        if (node < 0) break;
        if (counts[node]++ < limits[node]) matches[at - start] += weights ? weights[node] : 1;
      }
    }
    counts.fill(0, 0, trie.size);
    return matches;
  }
}
