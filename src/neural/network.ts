/** What every network offers. It only ever scores what it is given. docs/networks.md is the introduction. */
import { range, sum } from '../base/lists.ts';
import {
  selectSequences,
  sequenceAt,
  sequenceCount,
  sequenceLength,
  SequenceList,
  type Sequences,
  toSequences,
} from '../base/sequences.ts';
import { type PrefixTree, prefixTree } from './prefix-tree.ts';

/**
 * Sources that a network has read, and the states that it has reached in their translations. A state is a
 * number, and state n is the start of source n's translation. It can be continued any number of times, in a
 * batch with any others.
 */
export interface Encoded {
  /** The state that each of `states` reaches by reading its symbol. */
  step(states: Int32Array, symbols: Int32Array): Int32Array;
  /** The natural log probability that each symbol comes next after its state. */
  predict(states: Int32Array, symbols: Int32Array): Float64Array;
  /** Gives back the memory of all the states. Call it in a `finally`. */
  release(): void;
}

/** A long list is scored in groups of about this many symbols, since all threads draw on one store of scratch. */
const GROUP_SYMBOLS = 8192;

export abstract class Network {
  /** The symbol that ends a translation. */
  abstract readonly end: number;

  /** Target word ids as the network's own symbols, in the order that it reads them. A word may take several. */
  abstract spell(words: Int32Array): Int32Array;

  /** The scores of a translation's symbols, as scores of its words in their own order. The end's stays last. */
  protected abstract byWord(scores: Float64Array): Float64Array;

  /** Reads sources, given as word ids, and makes room for so many states beyond their starts. */
  abstract encode(sources: Sequences, room: number): Encoded;

  /** The natural log probability of each candidate translation of one source. */
  score(source: Int32Array, candidates: Sequences): Float64Array {
    return Float64Array.from(this.scoreWords(source, candidates), sum);
  }

  /** The same for each word of each, and last for its end. */
  scoreWords(source: Int32Array, candidates: Sequences): Float64Array[] {
    const spelt = this.spellWhole(candidates);
    const scores: Float64Array[] = [];
    for (const group of groupAlike(spelt)) {
      const tree = prefixTree(selectSequences(spelt, group), () => 0);
      const encoded = this.encode(toSequences([source]), this.countSteps(tree));
      try {
        this.scoreTree(encoded, tree).forEach((score, nth) => (scores[group[nth]] = this.byWord(score)));
      } finally {
        encoded.release();
      }
    }
    return scores;
  }

  /** Each target's symbols, and then the end. */
  protected spellWhole(targets: Sequences): Sequences {
    const spelt = new SequenceList();
    for (let target = 0; target < sequenceCount(targets); target++) {
      spelt.items.append(this.spell(sequenceAt(targets, target)));
      spelt.items.push(this.end);
      spelt.close();
    }
    return spelt.view();
  }

  protected countSteps({ symbols }: PrefixTree): number {
    return symbols.filter((symbol) => symbol !== this.end).length;
  }

  /** Scores each target's symbols, a level at a time, so that what targets begin with is read only once. Roots are sources. */
  protected scoreTree(
    encoded: Encoded,
    { paths, parents, symbols, roots, levels }: PrefixTree,
  ): Float64Array[] {
    // By node: the states on either side of its symbol.
    const before = new Int32Array(symbols.length);
    const after = new Int32Array(symbols.length);
    for (const [start, end] of levels) {
      const unfinished: number[] = [];
      for (let node = start; node < end; node++) {
        before[node] = parents[node] < 0 ? roots[node] : after[parents[node]];
        if (symbols[node] !== this.end) unfinished.push(node);
      }
      const batch = new Int32Array(unfinished);
      const reached = encoded.step(
        batch.map((node) => before[node]),
        batch.map((node) => symbols[node]),
      );
      batch.forEach((node, row) => (after[node] = reached[row]));
    }

    const scores = encoded.predict(before, symbols);
    const byStep = new Float64Array(paths.items.length).map((_, step) => scores[paths.items[step]]);
    return range(sequenceCount(paths)).map((target) =>
      byStep.subarray(paths.starts[target], paths.starts[target + 1]),
    );
  }
}

/** The numbers of the targets, in groups. Sorting keeps together those that begin alike. */
function groupAlike(targets: Sequences): number[][] {
  const { items, starts } = targets;
  const order = range(sequenceCount(targets)).sort((a, b) => {
    // Each stops at the end symbol, so none is the beginning of another.
    let at = 0;
    while (starts[a] + at + 1 < starts[a + 1] && items[starts[a] + at] === items[starts[b] + at]) at++;
    return items[starts[a] + at] - items[starts[b] + at];
  });
  const groups: number[][] = [];
  let symbols = Infinity;
  for (const target of order) {
    if (symbols >= GROUP_SYMBOLS) {
      groups.push([]);
      symbols = 0;
    }
    groups[groups.length - 1].push(target);
    symbols += sequenceLength(targets, target);
  }
  return groups;
}
