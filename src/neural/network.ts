/** What every network offers. It only ever scores what it is given. docs/networks.md is the introduction. */
import { sequenceAt, sequenceCount, SequenceList, type Sequences, toSequences } from '../base/sequences.ts';
import { prefixTree } from './prefix-tree.ts';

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

/** Reads sources, given as word ids, and makes room for so many states beyond their starts. */
export type Encode = (sources: Sequences, room: number) => Encoded;

export abstract class Network {
  /** The symbol that ends a translation. */
  abstract readonly end: number;

  /** Target word ids as the network's own symbols, in the order that it reads them. A word may take several. */
  abstract spell(words: Int32Array): Int32Array;

  abstract encode(sources: Sequences, room: number): Encoded;

  /** The natural log probability of each candidate translation of one source. */
  score(source: Int32Array, candidates: Sequences): Float64Array {
    let encoded: Encoded | undefined;
    const encode: Encode = (sources, room) => (encoded = this.encode(sources, room));
    try {
      return this.scoreWith(encode, toSequences([source]), candidates, () => 0);
    } finally {
      encoded?.release();
    }
  }

  /** Steps down the targets' prefix tree a level at a time, so that what they begin with is read only once. */
  protected scoreWith(
    encode: Encode,
    sources: Sequences,
    targets: Sequences,
    sourceOf: (target: number) => number,
  ): Float64Array {
    const spelt = new SequenceList();
    for (let target = 0; target < sequenceCount(targets); target++) {
      spelt.items.append(this.spell(sequenceAt(targets, target)));
      spelt.items.push(this.end);
      spelt.close();
    }
    const { nodes, parents, symbols, roots, levels } = prefixTree(spelt.view(), sourceOf);
    const encoded = encode(sources, symbols.filter((symbol) => symbol !== this.end).length);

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
    return new Float64Array(spelt.size).map((_, target) =>
      nodes.subarray(spelt.start(target), spelt.end(target)).reduce((total, node) => total + scores[node], 0),
    );
  }
}
