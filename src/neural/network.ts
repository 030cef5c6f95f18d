/** What every network offers. It only ever scores what it is given. docs/networks.md is the introduction. */
import { range } from '../base/lists.ts';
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
  /** How many more states it has room for. */
  readonly room: number;
  /** The state that each of `states` reaches by reading its symbol. None is computed twice. */
  step(states: readonly number[], symbols: readonly number[]): number[];
  /** The natural log probability that each symbol comes next after its state. */
  predict(states: ArrayLike<number>, symbols: ArrayLike<number>): number[];
  /** Gives back the memory of all the states. Call it in a `finally`. */
  release(): void;
}

/** A long list is scored in groups of about this many symbols, since all threads draw on one store of scratch. */
const GROUP_SYMBOLS = 8192;

export abstract class Network {
  /** The symbol that ends a translation. */
  abstract readonly end: number;

  /** The order in which it reads a translation. */
  abstract readonly rightToLeft: boolean;

  private handed?: { source: Int32Array; encoded: Encoded };

  /** Its own number for a target word's id. */
  abstract symbolOf(word: number): number;

  /** Reads sources, given as word ids, and makes room for so many states beyond their starts. */
  abstract encode(sources: Sequences, room: number): Encoded;

  /** In place of `release`, where translations of the same source are scored next: that goes on from these states. */
  handOver(source: Int32Array, encoded: Encoded): void {
    this.handed?.encoded.release();
    this.handed = { source, encoded };
  }

  /** The natural log probability of each word of each candidate translation of one source, and last of its end. */
  scoreWords(source: Int32Array, candidates: Sequences): Float64Array[] {
    const spelt = this.spell(candidates);
    const scores: Float64Array[] = [];
    for (const group of inGroups(sortAlike(spelt), spelt)) {
      this.scoreGroup(toSequences([source]), selectSequences(spelt, group), () => 0).forEach(
        (score, nth) => (scores[group[nth]] = score),
      );
    }
    return scores;
  }

  /** The same for one translation of each source. */
  scorePairs(sources: Sequences, targets: Sequences): Float64Array[] {
    const spelt = this.spell(targets);
    return inGroups(range(sequenceCount(spelt)), spelt, sources).flatMap((group) =>
      this.scoreGroup(selectSequences(sources, group), selectSequences(spelt, group), (pair) => pair),
    );
  }

  private scoreGroup(
    sources: Sequences,
    spelt: Sequences,
    sourceOf: (target: number) => number,
  ): Float64Array[] {
    const tree = prefixTree(spelt, sourceOf);
    const encoded = this.takeOver(sources, this.countSteps(tree));
    try {
      const scores = this.scoreTree(encoded, tree);
      if (this.rightToLeft) for (const own of scores) own.subarray(0, -1).reverse();
      return scores;
    } finally {
      encoded.release();
    }
  }

  /** What was handed over if it serves, or else new states. */
  private takeOver(sources: Sequences, room: number): Encoded {
    const { handed } = this;
    this.handed = undefined;
    const isSame = sequenceCount(sources) === 1 && handed?.source.join() === sequenceAt(sources, 0).join();
    if (isSame && handed.encoded.room >= room) return handed.encoded;
    handed?.encoded.release();
    return this.encode(sources, room);
  }

  /** Each target's symbols in the order that they are read, and then the end. */
  protected spell(targets: Sequences): Sequences {
    const spelt = new SequenceList();
    for (let target = 0; target < sequenceCount(targets); target++) {
      const symbols = sequenceAt(targets, target).map((word) => this.symbolOf(word));
      spelt.items.append(this.rightToLeft ? symbols.reverse() : symbols);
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
      const [unfinished, states, read]: number[][] = [[], [], []];
      for (let node = start; node < end; node++) {
        before[node] = parents[node] < 0 ? roots[node] : after[parents[node]];
        if (symbols[node] === this.end) continue;
        unfinished.push(node);
        states.push(before[node]);
        read.push(symbols[node]);
      }
      encoded.step(states, read).forEach((state, row) => (after[unfinished[row]] = state));
    }

    const scores = encoded.predict(before, symbols);
    const byStep = new Float64Array(paths.items.length);
    for (let step = 0; step < byStep.length; step++) byStep[step] = scores[paths.items[step]];
    return range(sequenceCount(paths)).map((target) =>
      byStep.subarray(paths.starts[target], paths.starts[target + 1]),
    );
  }
}

/** The numbers of the targets, with those together that begin alike. */
function sortAlike(targets: Sequences): number[] {
  const { items, starts } = targets;
  return range(sequenceCount(targets)).sort((a, b) => {
    // Each stops at the end symbol, so none is the beginning of another.
    let at = 0;
    while (starts[a] + at + 1 < starts[a + 1] && items[starts[a] + at] === items[starts[b] + at]) at++;
    return items[starts[a] + at] - items[starts[b] + at];
  });
}

function inGroups(order: number[], ...sides: Sequences[]): number[][] {
  const groups: number[][] = [];
  let symbols = Infinity;
  for (const target of order) {
    if (symbols >= GROUP_SYMBOLS) {
      groups.push([]);
      symbols = 0;
    }
    groups[groups.length - 1].push(target);
    for (const side of sides) symbols += sequenceLength(side, target);
  }
  return groups;
}
