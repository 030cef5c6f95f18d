import { linkSource, linkTarget } from '../../align/links.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { GAP, type PlainRuleTable, TRIE_ROOT } from '../rule-table.ts';

/** More than a source side has. */
const MOST_SYMBOLS = 33;

/** Finds two shorter rules that, side by side, give what a rule gives. */
export class Halves {
  private readonly table: PlainRuleTable;
  private readonly trie: PairIndex;
  private readonly merits: Float32Array;
  private node = TRIE_ROOT;
  private length = 0;
  // By cut of the source side at hand: the nodes of what lies before it and after it, or -1.
  private readonly lefts = new Int32Array(MOST_SYMBOLS);
  private readonly rights = new Int32Array(MOST_SYMBOLS);

  /** `merits` are by rule, and none is above 0. */
  constructor(table: PlainRuleTable, merits: Float32Array) {
    this.table = table;
    this.trie = PairIndex.from(table);
    this.merits = merits;
  }

  /** The best sum of two halves' merits, or minus infinity. `node` is the rule's source side, of `length` symbols. */
  best(node: number, length: number, rule: number): number {
    if (node !== this.node) this.load(node, length);
    const { targetStarts, linkPattern, linkStarts, links } = this.table;
    const start = targetStarts[rule];
    const end = targetStarts[rule + 1];
    let best = -Infinity;
    for (let cut = 1; cut < this.length; cut++) {
      if (this.rights[cut] < 0) continue;
      // No link may cross the cut.
      let low = 1;
      let high = end - start - 1;
      for (let at = linkStarts[linkPattern[rule]]; at < linkStarts[linkPattern[rule] + 1]; at++) {
        if (linkSource(links[at]) < cut) low = Math.max(low, linkTarget(links[at]) + 1);
        else high = Math.min(high, linkTarget(links[at]));
      }
      for (let middle = start + low; middle <= start + high; middle++) {
        const left = this.meritOf(this.lefts[cut], start, middle);
        if (left > best) best = Math.max(best, left + this.meritOf(this.rights[cut], middle, end));
      }
    }
    return best;
  }

  private load(node: number, length: number): void {
    const { firsts: parents, seconds: symbols } = this.table;
    const { lefts, rights } = this;
    this.node = lefts[length] = node;
    this.length = length;
    for (let cut = length - 1; cut > 0; cut--) lefts[cut] = parents[lefts[cut + 1]];
    for (let cut = 1; cut < length; cut++) {
      let right = this.trie.find(TRIE_ROOT, symbols[lefts[cut + 1]]);
      for (let at = cut + 2; at <= length && right >= 0; at++)
        right = this.trie.find(right, symbols[lefts[at]]);
      rights[cut] = right;
    }
  }

  /** Of the node's rule whose target side is these symbols. Each half numbers its own gaps, so any gap will do. */
  private meritOf(node: number, start: number, end: number): number {
    const { ruleStarts, ruleEnds, targetStarts, targetSymbols: symbols } = this.table;
    for (let rule = ruleStarts[node]; rule < ruleEnds[node]; rule++) {
      let own = targetStarts[rule];
      if (targetStarts[rule + 1] - own !== end - start) continue;
      let at = start;
      while (at < end && Math.max(GAP, symbols[at]) === Math.max(GAP, symbols[own++])) at++;
      if (at === end) return this.merits[rule];
    }
    return -Infinity;
  }
}
