import { PairIndex } from '../base/pair-index.ts';
import { sequenceCount, type Sequences } from '../base/sequences.ts';

/** Sequences as a forest whose nodes are numbered level by level, so that a level is one batch. */
export interface PrefixTree {
  /** The nodes that each sequence passes through. */
  paths: Sequences;
  // By node. A parent is negative on the first level.
  parents: Int32Array;
  symbols: Int32Array;
  roots: Int32Array;
  /** Each level's first node and end. */
  levels: [number, number][];
}

/** Sequences that have the same root share the nodes of what they begin with. */
export function prefixTree(sequences: Sequences, rootOf: (sequence: number) => number): PrefixTree {
  const { items, starts } = sequences;
  const index = new PairIndex(items.length + 1);
  const nodes = new Int32Array(items.length);
  const roots = new Int32Array(items.length);
  const levels: [number, number][] = [];
  for (let depth = 0; ; depth++) {
    const first = index.size;
    for (let sequence = 0; sequence < sequenceCount(sequences); sequence++) {
      const token = starts[sequence] + depth;
      if (token >= starts[sequence + 1]) continue;
      nodes[token] = index.add(depth === 0 ? -1 - rootOf(sequence) : nodes[token - 1], items[token]);
      roots[nodes[token]] = rootOf(sequence);
    }
    if (index.size === first) break;
    levels.push([first, index.size]);
  }
  const { firsts: parents, seconds: symbols } = index.fields();
  return { paths: { items: nodes, starts }, parents, symbols, roots, levels };
}
