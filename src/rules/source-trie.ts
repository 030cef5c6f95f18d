/** The source sides of a rule table. A node's rules lie together. */
import { IntColumn, type PackedInts } from '../base/columns/ints.ts';
import { PairIndex, type PairIndexFields } from '../base/pair-index.ts';

export const TRIE_ROOT = -1;

export interface SourceTrie {
  readonly size: number;
  /** The node after `symbol`, or -1 if no source side goes on that way. */
  step(node: number, symbol: number): number;
  firstRule(node: number): number;
  endRule(node: number): number;
  /** By node: the one before it, which has a lower number, and the symbol between them. */
  edges(): { parents: Int32Array; symbols: Int32Array };
}

/** As training builds it, and as formats 1 and 2 store it. Node n's rules are `ruleStarts[n]` up to `ruleEnds[n]`. */
export interface HashedTrieFields extends PairIndexFields {
  ruleStarts: Int32Array;
  ruleEnds: Int32Array;
}

/**
 * Nodes are numbered level by level. The first `firstLevel` stand for the symbols from -1 up, whether a source side
 * begins so or not. Node n's children are `childStarts[n]` up to `childStarts[n + 1]`, and likewise its rules.
 */
export interface SortedTrieFields {
  firstLevel: number;
  /** By node; those of one node's children rise. */
  symbols: PackedInts;
  childStarts: PackedInts;
  ruleStarts: PackedInts;
}

export function openTrie(fields: HashedTrieFields | SortedTrieFields): SourceTrie {
  return 'slots' in fields ? new HashedTrie(fields) : new SortedTrie(fields);
}

class HashedTrie implements SourceTrie {
  readonly size: number;
  private readonly fields: HashedTrieFields;
  private readonly nodes: PairIndex;

  constructor(fields: HashedTrieFields) {
    this.fields = fields;
    this.nodes = PairIndex.from(fields);
    this.size = this.nodes.size;
  }

  step(node: number, symbol: number): number {
    return this.nodes.find(node, symbol);
  }

  firstRule(node: number): number {
    return this.fields.ruleStarts[node];
  }

  endRule(node: number): number {
    return this.fields.ruleEnds[node];
  }

  edges(): ReturnType<SourceTrie['edges']> {
    return { parents: this.fields.firsts, symbols: this.fields.seconds };
  }
}

class SortedTrie implements SourceTrie {
  readonly size: number;
  private readonly firstLevel: number;
  private readonly symbols: IntColumn;
  private readonly childStarts: IntColumn;
  private readonly ruleStarts: IntColumn;

  constructor(fields: SortedTrieFields) {
    this.firstLevel = fields.firstLevel;
    this.symbols = new IntColumn(fields.symbols);
    this.childStarts = new IntColumn(fields.childStarts);
    this.ruleStarts = new IntColumn(fields.ruleStarts);
    this.size = this.symbols.length;
  }

  step(node: number, symbol: number): number {
    const { childStarts } = this;
    if (node === TRIE_ROOT) {
      const first = symbol + 1;
      if (first < 0 || first >= this.firstLevel) return -1;
      const isUsed =
        this.endRule(first) > this.firstRule(first) || childStarts.at(first + 1) > childStarts.at(first);
      return isUsed ? first : -1;
    }
    const start = childStarts.at(node);
    const end = childStarts.at(node + 1);
    // The search asks every node for a gap, which sorts first.
    return this.symbols.find(symbol, start, symbol < 0 ? Math.min(end, start + 1) : end);
  }

  firstRule(node: number): number {
    return this.ruleStarts.at(node);
  }

  endRule(node: number): number {
    return this.ruleStarts.at(node + 1);
  }

  edges(): ReturnType<SourceTrie['edges']> {
    const parents = new Int32Array(this.size).fill(TRIE_ROOT);
    for (let node = 0; node < this.size; node++)
      parents.fill(node, this.childStarts.at(node), this.childStarts.at(node + 1));
    return { parents, symbols: this.symbols.slice() };
  }
}
