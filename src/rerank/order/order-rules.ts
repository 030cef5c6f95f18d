/**
 * Reordering rules (Chen, Cettolo and Federico 2006). A pattern is a run of source units, each a word or a
 * block of words, and a rule gives the probability of one order of those units in the translation.
 */
import { IntList } from '../../base/lists.ts';
import { PairIndex, type PairIndexFields } from '../../base/pair-index.ts';
import { sequenceCount, type Sequences } from '../../base/sequences.ts';
import { TRIE_ROOT } from '../../rules/rule-table.ts';
import { findBlocks } from './blocks.ts';
import { Destinations } from './destinations.ts';
import { PatternWalker, type RuleShape, type Descend, type Visit } from './pattern-walker.ts';

export type { RuleShape };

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

const FIRST_ORDER = 2 ** 30;
const LEAST_OCCURRENCES = 3;
const UNSEEN_ORDER = Math.log(1e-3);

export function learnOrderRules(source: Sequences, alignment: Sequences, shape: RuleShape): OrderRuleFields {
  const isUnit = findBlocks(source, alignment, shape.unitLength, LEAST_OCCURRENCES);
  const trie = new PairIndex();
  const [seen, ruled] = [new IntList(), new IntList()];
  const count: Descend = (parent, symbol) => {
    const node = trie.add(parent, symbol);
    if (node === seen.length) {
      seen.push(0);
      ruled.push(0);
    }
    seen.items[node]++;
    return node;
  };
  const walker = new PatternWalker(shape, count, isUnit);
  const destinations = new Destinations(shape.units);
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
    const id = (newIds[node] = kept.add(
      parent === TRIE_ROOT ? TRIE_ROOT : newIds[parent],
      trie.seconds[node],
    ));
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
