/**
 * Reordering rules (Chen, Cettolo and Federico 2006). A pattern is a run of source units, each a word or a
 * block of words, and a rule gives the probability of one order of those units in the translation.
 */
import { linkSource, linkTarget } from '../align/links.ts';
import { IntList, withRoom } from '../base/lists.ts';
import { PairIndex, type PairIndexFields } from '../base/pair-index.ts';
import { sequenceCount, type Sequences } from '../base/sequences.ts';

export interface RuleShape {
  /** The most words in a unit, and units in a pattern. */
  unitLength: number;
  units: number;
}

export const WORD_RULES: RuleShape = { unitLength: 1, units: 5 };
export const BLOCK_RULES: RuleShape = { unitLength: 3, units: 2 };

/**
 * The pair index is a trie over words. A word that begins a unit is stored as it is, and one that goes on
 * with a unit is negated. A pattern's rules are its children whose symbols are `FIRST_ORDER` plus an order.
 */
export interface OrderRuleFields extends PairIndexFields, RuleShape {
  /** By node: 1 for a pattern. */
  isPattern: Uint8Array;
  /** By node: a rule's log probability. */
  scores: Float32Array;
}

const ROOT = -1;
const FIRST_ORDER = 2 ** 30;
const LEAST_OCCURRENCES = 3;
const UNSEEN_ORDER = Math.log(1e-3);

/** Where each source word goes: the mean of its links, or else where its left neighbour goes. */
export class Destinations {
  private sums = new Float64Array(0);
  private counts = new Int32Array(0);
  /** Running totals, so that a unit's mean is one subtraction. */
  private totals = new Float64Array(1);
  private readonly means = new Float64Array(WORD_RULES.units);

  load(length: number, links: Int32Array, start: number, end: number): void {
    const sums = (this.sums = withRoom(this.sums, length)).fill(0, 0, length);
    const counts = (this.counts = withRoom(this.counts, length)).fill(0, 0, length);
    const totals = (this.totals = withRoom(this.totals, length + 1));
    for (let at = start; at < end; at++) {
      sums[linkSource(links[at])] += linkTarget(links[at]);
      counts[linkSource(links[at])]++;
    }
    for (let word = 0, destination = -1; word < length; word++) {
      if (counts[word] > 0) destination = sums[word] / counts[word];
      totals[word + 1] = totals[word] + destination;
    }
  }

  /** A bit for each two units that swap; `bounds` from `start` up to `end` are the units' edges. Ties keep their order. */
  order(bounds: Int32Array, start: number, end: number): number {
    const { totals, means } = this;
    let order = 0;
    for (let unit = 0; start + unit + 1 < end; unit++) {
      const from = bounds[start + unit];
      const to = bounds[start + unit + 1];
      means[unit] = (totals[to] - totals[from]) / (to - from);
      for (let earlier = 0; earlier < unit; earlier++)
        order = 2 * order + Number(means[earlier] > means[unit] + 1e-6);
    }
    return order;
  }
}

type Step = (node: number, symbol: number) => number;
type Visit = (node: number, bounds: IntList) => void;

/** Visits every run of units in a sentence, as far as `step` leads and `isUnit` allows. */
class PatternWalker {
  private readonly shape: RuleShape;
  private readonly step: Step;
  private readonly isUnit: (words: Int32Array, start: number, end: number) => boolean;
  private readonly bounds = new IntList();

  constructor(shape: RuleShape, step: Step, isUnit: PatternWalker['isUnit']) {
    this.shape = shape;
    this.step = step;
    this.isUnit = isUnit;
  }

  walk(words: Int32Array, visit: Visit): void {
    for (let start = 0; start + 1 < words.length; start++) this.extend(words, ROOT, start, visit);
  }

  private extend(words: Int32Array, from: number, start: number, visit: Visit): void {
    const { bounds, shape } = this;
    bounds.push(start);
    const units = bounds.length - 1;
    // Blocks of one word each would only repeat the word rules.
    if (units > 1 && (shape.unitLength === 1 || start - bounds.items[0] > units)) visit(from, bounds);
    for (
      let end = start + 1, node = from;
      units < shape.units && end <= Math.min(words.length, start + shape.unitLength);
      end++
    ) {
      node = this.step(node, end === start + 1 ? words[start] : -words[end - 1]);
      if (node < 0) break;
      if (this.isUnit(words, start, end)) this.extend(words, node, end, visit);
    }
    bounds.length--;
  }
}

/** A block is a run of words whose links, more often than not, fill a stretch of the target that no other word links into. */
function findBlocks(source: Sequences, alignment: Sequences, longest: number): PatternWalker['isUnit'] {
  const trie = new PairIndex();
  const [seen, balance] = [new IntList(), new IntList()];
  for (let pair = 0; longest > 1 && pair < sequenceCount(source); pair++) {
    const words = source.items.subarray(source.starts[pair], source.starts[pair + 1]);
    const links = alignment.items.subarray(alignment.starts[pair], alignment.starts[pair + 1]);
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1, node = ROOT; end <= Math.min(words.length, start + longest); end++) {
        node = trie.add(node, words[end - 1]);
        if (node === seen.length) for (const list of [seen, balance]) list.push(0);
        seen.items[node]++;
        if (end - start > 1) balance.items[node] += staysTogether(links, start, end) ? 1 : -1;
      }
    }
  }
  return (words, start, end) => {
    if (end - start === 1) return true;
    let node = ROOT;
    for (let at = start; at < end; at++) node = trie.find(node, words[at]);
    return seen.items[node] >= LEAST_OCCURRENCES && balance.items[node] > 0;
  };
}

function staysTogether(links: Int32Array, start: number, end: number): boolean {
  let low = 1 << 16;
  let high = -1;
  let inside = 0;
  for (let at = 0; at < links.length; at++) {
    if (linkSource(links[at]) < start || linkSource(links[at]) >= end) continue;
    low = Math.min(low, linkTarget(links[at]));
    high = Math.max(high, linkTarget(links[at]));
    inside++;
  }
  for (let at = 0; at < links.length; at++)
    inside -= Number(linkTarget(links[at]) >= low && linkTarget(links[at]) <= high);
  return high >= 0 && inside === 0;
}

export function learnOrderRules(source: Sequences, alignment: Sequences, shape: RuleShape): OrderRuleFields {
  const isUnit = findBlocks(source, alignment, shape.unitLength);
  const trie = new PairIndex();
  const [seen, ruled] = [new IntList(), new IntList()];
  const count: Step = (parent, symbol) => {
    const node = trie.add(parent, symbol);
    if (node === seen.length) {
      seen.push(0);
      ruled.push(0);
    }
    seen.items[node]++;
    return node;
  };
  const walker = new PatternWalker(shape, count, isUnit);
  const destinations = new Destinations();
  const visit: Visit = (node, bounds) => {
    ruled.items[node]++;
    count(node, FIRST_ORDER + destinations.order(bounds.items, 0, bounds.length));
  };
  for (let pair = 0; pair < sequenceCount(source); pair++) {
    const words = source.items.subarray(source.starts[pair], source.starts[pair + 1]);
    destinations.load(words.length, alignment.items, alignment.starts[pair], alignment.starts[pair + 1]);
    walker.walk(words, visit);
  }

  // A node is seen at least as often as its children, so the frequent ones still make a trie.
  const kept = new PairIndex();
  const newIds = new Int32Array(trie.size);
  const isPattern = new Uint8Array(trie.size);
  const scores = new Float32Array(trie.size);
  for (let node = 0; node < trie.size; node++) {
    const parent = trie.firsts[node];
    const isRule = trie.seconds[node] >= FIRST_ORDER;
    if (seen.items[isRule ? parent : node] < LEAST_OCCURRENCES) continue;
    const id = (newIds[node] = kept.add(parent === ROOT ? ROOT : newIds[parent], trie.seconds[node]));
    isPattern[id] = Number(ruled.items[node] > 0);
    if (isRule) scores[id] = Math.log(seen.items[node] / ruled.items[parent]);
  }
  return {
    ...shape,
    ...kept.fields(),
    isPattern: isPattern.subarray(0, kept.size),
    scores: scores.subarray(0, kept.size),
  };
}

export class OrderRules {
  private readonly fields: OrderRuleFields;
  private readonly trie: PairIndex;
  private readonly walker: PatternWalker;

  constructor(fields: OrderRuleFields) {
    this.fields = fields;
    this.trie = PairIndex.from(fields);
    this.walker = new PatternWalker(
      fields,
      (node, symbol) => this.trie.find(node, symbol),
      () => true,
    );
  }

  /** The patterns in a sentence: for each, its node, how many bounds it has, and those bounds. */
  match(words: Int32Array): Int32Array {
    const found = new IntList();
    this.walker.walk(words, (node, bounds) => {
      if (!this.fields.isPattern[node]) return;
      found.push(node);
      found.push(bounds.length);
      found.append(bounds.items, 0, bounds.length);
    });
    return found.view();
  }

  /** The mean log probability of the orders in which the patterns come out; zero if there are none. */
  score(patterns: Int32Array, destinations: Destinations): number {
    let total = 0;
    let count = 0;
    for (let at = 0; at < patterns.length; at += 2 + patterns[at + 1], count++) {
      const order = destinations.order(patterns, at + 2, at + 2 + patterns[at + 1]);
      const rule = this.trie.find(patterns[at], FIRST_ORDER + order);
      total += rule < 0 ? UNSEEN_ORDER : Math.max(UNSEEN_ORDER, this.fields.scores[rule]);
    }
    return count === 0 ? 0 : total / count;
  }
}
