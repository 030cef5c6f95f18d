import { FloatColumn, type Floats } from '../base/columns/floats.ts';
import { IntColumn, type Ints } from '../base/columns/ints.ts';
import {
  type HashedTrieFields,
  openTrie,
  type SortedTrieFields,
  type SourceTrie,
  TRIE_ROOT,
} from './source-trie.ts';

/** On the target side these stand for what the gaps hold, numbered in source order. */
export const FIRST_GAP = -1;
export const SECOND_GAP = -2;
/** On the source side all gaps look alike. */
export const GAP = -1;

export { TRIE_ROOT };

/** How a phrase lies against its neighbour in the output. */
export const MONOTONE = 0;
export const SWAP = 1;
export const DISCONTINUOUS = 2;
/** A row of orientations has these three against the previous phrase, then three against the next. */
export const TOWARDS_NEXT = 3;
export const ORIENTATION_STRIDE = 6;

/** Columns with one entry for each rule. */
interface RuleColumns<I, F> {
  scoreNames: string[];
  /** Natural logs or counts, `scoreNames.length` to a rule. */
  scores: F;
  /** How many times training saw the rule. */
  occurrences: I;
  targetStarts: I;
  targetSymbols: I;
  /** Which sequence of `linkStarts` and `links` joins the rule's words; positions count gaps too. */
  linkPattern: I;
  linkStarts: I;
  links: I;
  /** Which row of `orientations` the rule has; empty in a table without them. */
  orientationRow: I;
  /** Log probabilities. */
  orientations: F;
}

/** As it is built, and as formats 1 and 2 store it. */
export type PlainRuleTable = RuleColumns<Int32Array, Float32Array> & HashedTrieFields;

export type RuleTableFields = RuleColumns<Ints, Floats> & (SortedTrieFields | HashedTrieFields);

/** Phrase pairs or hierarchical rules, found by walking their source sides. */
export class RuleTable {
  readonly trie: SourceTrie;
  readonly scoreNames: string[];
  readonly scores: FloatColumn;
  readonly occurrences: IntColumn;
  readonly targetStarts: IntColumn;
  readonly targetSymbols: IntColumn;
  readonly orientations: FloatColumn;
  private readonly orientationRow: IntColumn;
  private readonly linkPattern: IntColumn;
  private readonly linkStarts: IntColumn;
  private readonly links: IntColumn;

  constructor(fields: RuleTableFields) {
    this.trie = openTrie(fields);
    this.scoreNames = fields.scoreNames;
    this.scores = new FloatColumn(fields.scores);
    this.occurrences = new IntColumn(fields.occurrences);
    this.targetStarts = new IntColumn(fields.targetStarts);
    this.targetSymbols = new IntColumn(fields.targetSymbols);
    this.orientations = new FloatColumn(fields.orientations);
    this.orientationRow = new IntColumn(fields.orientationRow);
    this.linkPattern = new IntColumn(fields.linkPattern);
    this.linkStarts = new IntColumn(fields.linkStarts);
    this.links = new IntColumn(fields.links);
  }

  /** The node after `symbol`, or -1 if no source side goes on that way. */
  step(node: number, symbol: number): number {
    return this.trie.step(node, symbol);
  }

  /** The same, after several words. */
  follow(from: number, words: readonly number[]): number {
    let node = from;
    return words.every((word) => (node = this.step(node, word)) >= 0) ? node : -1;
  }

  hasRules(node: number): boolean {
    return node >= 0 && this.trie.endRule(node) > this.trie.firstRule(node);
  }

  /** Whether these words are the source side of a rule. */
  translates(words: readonly number[]): boolean {
    return this.hasRules(this.follow(TRIE_ROOT, words));
  }

  targetOf(rule: number): Int32Array {
    return this.targetSymbols.slice(this.targetStarts.at(rule), this.targetStarts.at(rule + 1));
  }

  scoresOf(rule: number): Float32Array {
    return this.scores.slice(rule * this.scoreNames.length, (rule + 1) * this.scoreNames.length);
  }

  linksOf(rule: number): Int32Array {
    const pattern = this.linkPattern.at(rule);
    return this.links.slice(this.linkStarts.at(pattern), this.linkStarts.at(pattern + 1));
  }

  /** The rule's row of `orientations`, or -1. */
  orientationRowOf(rule: number): number {
    return this.orientationRow.length > 0 ? this.orientationRow.at(rule) : -1;
  }
}
