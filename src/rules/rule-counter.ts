import { hashRange } from '../base/hash.ts';
import { IntList, withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import type { AlignedPair } from './aligned-pair.ts';
import { ORIENTATION_STRIDE, TOWARDS_NEXT } from './rule-table.ts';

// A rule's record in `totals`. The lexical weights are summed, each times its instance's count.
export const COUNT = 0;
export const INVERSE_LEXICAL = 1;
export const DIRECT_LEXICAL = 2;
const EXAMPLE_WEIGHT = 3;
export const TOTALS_STRIDE = 4;

// A rule's record in `facts`. Its example is the instance with the best lexical weights.
/** How many sentence pairs hold the rule. */
export const OCCURRENCES = 0;
const LAST_SENTENCE = 1;
export const EXAMPLE_SENTENCE = 2;
export const EXAMPLE_ALIGNMENT = 3;
export const EXAMPLE_WHOLE = 4;
export const EXAMPLE_FIRST = 5;
export const EXAMPLE_SECOND = 6;
export const FACTS_STRIDE = 7;

/**
 * Counts rule instances. A side is known by a 64-bit hash, and a rule by where it was seen, so only the
 * rules that survive pruning are ever spelt out.
 */
export class RuleCounter {
  readonly pair: AlignedPair;
  readonly sources = new PairIndex();
  readonly targets = new PairIndex();
  /** Pairs of a source id and a target id. */
  readonly rules = new PairIndex();
  totals = new Float64Array(0);
  facts = new Int32Array(0);
  orientations = new Float32Array(0);
  readonly countsOrientations: boolean;
  private readonly symbols = new IntList();
  private sentence = 0;
  private alignment = 0;

  constructor(pair: AlignedPair, countsOrientations: boolean) {
    this.pair = pair;
    this.countsOrientations = countsOrientations;
  }

  moveTo(sentence: number, alignment: number): void {
    this.sentence = sentence;
    this.alignment = alignment;
    this.pair.load(sentence, alignment);
  }

  add(whole: number, first: number, second: number, count: number): void {
    const { pair } = this;
    pair.appendSource(whole, first, second, this.symbols);
    const source = this.takeSymbols(this.sources);
    pair.appendTarget(whole, first, second, this.symbols);
    const rule = this.rules.add(source, this.takeSymbols(this.targets));
    if (rule * TOTALS_STRIDE >= this.totals.length) this.grow(2 * rule + 1024);

    const { totals, facts } = this;
    const total = rule * TOTALS_STRIDE;
    const fact = rule * FACTS_STRIDE;
    const inverse = pair.sourceWeight(whole) - pair.sourceWeight(first) - pair.sourceWeight(second);
    const direct = pair.targetWeight(whole) - pair.targetWeight(first) - pair.targetWeight(second);
    const isNew = facts[fact + OCCURRENCES] === 0;
    totals[total + COUNT] += count;
    totals[total + INVERSE_LEXICAL] += count * Math.exp(inverse);
    totals[total + DIRECT_LEXICAL] += count * Math.exp(direct);
    if (isNew || facts[fact + LAST_SENTENCE] !== this.sentence) facts[fact + OCCURRENCES]++;
    facts[fact + LAST_SENTENCE] = this.sentence;
    if (isNew || inverse + direct > totals[total + EXAMPLE_WEIGHT]) {
      totals[total + EXAMPLE_WEIGHT] = inverse + direct;
      facts[fact + EXAMPLE_SENTENCE] = this.sentence;
      facts[fact + EXAMPLE_ALIGNMENT] = this.alignment;
      facts[fact + EXAMPLE_WHOLE] = whole;
      facts[fact + EXAMPLE_FIRST] = first;
      facts[fact + EXAMPLE_SECOND] = second;
    }
    if (this.countsOrientations) {
      this.orientations[rule * ORIENTATION_STRIDE + pair.orientationToPrevious(whole)] += count;
      this.orientations[rule * ORIENTATION_STRIDE + TOWARDS_NEXT + pair.orientationToNext(whole)] += count;
    }
  }

  private takeSymbols(index: PairIndex): number {
    const { items, length } = this.symbols;
    this.symbols.length = 0;
    return index.add(hashRange(items, 0, length, 1), hashRange(items, 0, length, 2));
  }

  private grow(rules: number): void {
    this.totals = withRoom(this.totals, rules * TOTALS_STRIDE);
    this.facts = withRoom(this.facts, rules * FACTS_STRIDE);
    if (this.countsOrientations) this.orientations = withRoom(this.orientations, rules * ORIENTATION_STRIDE);
  }
}
