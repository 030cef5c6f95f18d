import { PairIndex, type PairIndexFields } from '../base/pair-index.ts';

/** On the target side these stand for what the gaps hold, numbered in source order. */
export const FIRST_GAP = -1;
export const SECOND_GAP = -2;
/** On the source side all gaps look alike. */
export const GAP = -1;

export const TRIE_ROOT = -1;

/** How a phrase lies against its neighbour in the output. */
export const MONOTONE = 0;
export const SWAP = 1;
export const DISCONTINUOUS = 2;
/** A row of orientations has these three against the previous phrase, then three against the next. */
export const TOWARDS_NEXT = 3;
export const ORIENTATION_STRIDE = 6;

/** Columns with one entry for each rule. */
export interface RuleColumns {
  scoreNames: string[];
  /** Natural logs or counts, `scoreNames.length` to a rule. */
  scores: Float32Array;
  /** How many times training saw the rule. */
  occurrences: Int32Array;
  targetStarts: Int32Array;
  targetSymbols: Int32Array;
  /** Which sequence of `linkStarts` and `links` joins the rule's words; positions count gaps too. */
  linkPattern: Int32Array;
  linkStarts: Int32Array;
  links: Int32Array;
  /** Which row of `orientations` the rule has; empty in a table without them. */
  orientationRow: Int32Array;
  /** Log probabilities. */
  orientations: Float32Array;
}

/** The pair index is a trie of source sides. Node n's rules are `ruleStarts[n]` up to `ruleEnds[n]`. */
export interface RuleTableFields extends RuleColumns, PairIndexFields {
  ruleStarts: Int32Array;
  ruleEnds: Int32Array;
}

/** Phrase pairs or hierarchical rules, found by walking their source sides. */
export class RuleTable {
  readonly fields: RuleTableFields;
  private readonly trie: PairIndex;

  constructor(fields: RuleTableFields) {
    this.fields = fields;
    this.trie = PairIndex.from(fields);
  }

  /** The node after `symbol`, or -1 if no source side goes on that way. */
  step(node: number, symbol: number): number {
    return this.trie.find(node, symbol);
  }

  /** The same, after several words. */
  follow(from: number, words: readonly number[]): number {
    let node = from;
    return words.every((word) => (node = this.step(node, word)) >= 0) ? node : -1;
  }

  hasRules(node: number): boolean {
    return this.fields.ruleEnds[node] > this.fields.ruleStarts[node];
  }

  /** Whether these words are the source side of a rule. */
  translates(words: readonly number[]): boolean {
    return this.hasRules(this.follow(TRIE_ROOT, words));
  }

  linksOf(rule: number): Int32Array {
    const { links, linkStarts, linkPattern } = this.fields;
    return links.subarray(linkStarts[linkPattern[rule]], linkStarts[linkPattern[rule] + 1]);
  }
}
