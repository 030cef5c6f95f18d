import { hashRange } from '../../base/hash.ts';
import { floatsOf, IntList, withRoom } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import type { Sequences } from '../../base/sequences.ts';
import type { AlignedPair } from './aligned-pair.ts';
import { ORIENTATION_STRIDE, TOWARDS_NEXT } from '../rule-table.ts';

// A rule's row of `totals`. The lexical weights are summed, each times its instance's count.
export const COUNT = 0;
export const INVERSE_LEXICAL = 1;
export const DIRECT_LEXICAL = 2;
/** Of the instance whose links the rule has: the one with the best lexical weights. */
export const EXAMPLE_WEIGHT = 3;
export const TOTALS_STRIDE = 4;

// A rule's row of `facts`.
/** How many sentence pairs hold the rule. */
export const OCCURRENCES = 0;
const LAST_SENTENCE = 1;
export const SPELLING = 2;
export const FACTS_STRIDE = 3;

// A spelling is one integer of three lengths, and then the source side, the target side and the links.
export const sourceLengthOf = (lengths: number): number => lengths & 255;
export const targetLengthOf = (lengths: number): number => (lengths >>> 8) & 255;
export const linkCountOf = (lengths: number): number => lengths >>> 16;
const sidesOf = (lengths: number): number => sourceLengthOf(lengths) + targetLengthOf(lengths);
const sizeOf = (lengths: number): number => 1 + sidesOf(lengths) + linkCountOf(lengths);

// A record, as records.ts describes it.
export const RECORD_OCCURRENCES = TOTALS_STRIDE;
export const RECORD_ORIENTATIONS = RECORD_OCCURRENCES + 1;

/** Rules are shared out to `count` parts by their source sides. These are the parts from `start` up to `end`. */
export interface Parts {
  count: number;
  start: number;
  end: number;
}

const partOf = (spellings: Int32Array, start: number, end: number, parts: Parts): number =>
  (hashRange(spellings, start, end, 3) >>> 1) % parts.count;

/** Counts rules, which it tells apart by a 64-bit hash. It takes instances, or the records of other counters. */
export class RuleCounter {
  totals = new Float64Array(0);
  facts = new Int32Array(0);
  orientations = new Float32Array(0);
  readonly spellings = new IntList();
  /** How many orientation counts a rule has. */
  readonly orientationStride: number;
  private readonly rules: PairIndex;
  private readonly parts: Parts;

  /** Instances of rules outside `parts` are passed over. */
  constructor(countsOrientations: boolean, expected: number, parts: Parts = { count: 1, start: 0, end: 1 }) {
    this.parts = parts;
    this.orientationStride = countsOrientations ? ORIENTATION_STRIDE : 0;
    this.rules = new PairIndex(expected);
    this.grow(expected);
  }

  get size(): number {
    return this.rules.size;
  }

  add(pair: AlignedPair, whole: number, first: number, second: number, count: number): void {
    const { spellings } = this;
    const start = spellings.length;
    spellings.push(0);
    pair.appendSource(whole, first, second, spellings);
    const middle = spellings.length;
    if (this.passesOver(start + 1, middle)) {
      spellings.length = start;
      return;
    }
    pair.appendTarget(whole, first, second, spellings);
    const end = spellings.length;
    spellings.items[start] = (middle - start - 1) | ((end - middle) << 8);
    const rule = this.ruleAt(spellings.items, start);

    const { totals, facts } = this;
    const total = rule * TOTALS_STRIDE;
    const fact = rule * FACTS_STRIDE;
    const inverse = pair.sourceWeight(whole) - pair.sourceWeight(first) - pair.sourceWeight(second);
    const direct = pair.targetWeight(whole) - pair.targetWeight(first) - pair.targetWeight(second);
    const isNew = facts[fact + OCCURRENCES] === 0;
    totals[total + COUNT] += count;
    totals[total + INVERSE_LEXICAL] += count * Math.exp(inverse);
    totals[total + DIRECT_LEXICAL] += count * Math.exp(direct);
    if (isNew || facts[fact + LAST_SENTENCE] !== pair.index) facts[fact + OCCURRENCES]++;
    facts[fact + LAST_SENTENCE] = pair.index;
    const weight = Math.fround(inverse + direct);
    if (isNew || weight > totals[total + EXAMPLE_WEIGHT]) {
      totals[total + EXAMPLE_WEIGHT] = weight;
      facts[fact + SPELLING] = start;
      pair.appendLinks(whole, first, second, spellings);
      spellings.items[start] |= (spellings.length - end) << 16;
    } else {
      spellings.length = start;
    }
    if (this.orientationStride > 0) {
      this.orientations[rule * ORIENTATION_STRIDE + pair.orientationToPrevious(whole)] += count;
      this.orientations[rule * ORIENTATION_STRIDE + TOWARDS_NEXT + pair.orientationToNext(whole)] += count;
    }
  }

  /** The records must come from sentence pairs that this counter has not seen. */
  addRecords(records: Int32Array): void {
    const { orientationStride, spellings } = this;
    const floats = floatsOf(records);
    for (let at = 0; at < records.length;) {
      const start = at + RECORD_ORIENTATIONS + orientationStride;
      const end = start + sizeOf(records[start]);
      const rule = this.ruleAt(records, start);
      const { totals, facts, orientations } = this;
      const total = rule * TOTALS_STRIDE;
      const fact = rule * FACTS_STRIDE;
      const count = floats[at + COUNT];
      if (facts[fact + OCCURRENCES] === 0 || floats[at + EXAMPLE_WEIGHT] > totals[total + EXAMPLE_WEIGHT]) {
        totals[total + EXAMPLE_WEIGHT] = floats[at + EXAMPLE_WEIGHT];
        facts[fact + SPELLING] = spellings.length;
        spellings.append(records, start, end);
      }
      totals[total + COUNT] += count;
      totals[total + INVERSE_LEXICAL] += count * Math.exp(floats[at + INVERSE_LEXICAL]);
      totals[total + DIRECT_LEXICAL] += count * Math.exp(floats[at + DIRECT_LEXICAL]);
      facts[fact + OCCURRENCES] += records[at + RECORD_OCCURRENCES];
      for (let kind = 0; kind < orientationStride; kind++)
        orientations[rule * ORIENTATION_STRIDE + kind] += floats[at + RECORD_ORIENTATIONS + kind];
      at = end;
    }
  }

  /** A sequence of records for each part. Rules with the same source side go to the same part. */
  records(): Sequences {
    const parts = this.parts.end - this.parts.start;
    const { size, totals, facts, orientations, orientationStride } = this;
    const spellings = this.spellings.items;
    const head = RECORD_ORIENTATIONS + orientationStride;
    const places = new Int32Array(size);
    const starts = new Int32Array(parts + 1);
    for (let rule = 0; rule < size; rule++) {
      const start = facts[rule * FACTS_STRIDE + SPELLING];
      places[rule] =
        partOf(spellings, start + 1, start + 1 + sourceLengthOf(spellings[start]), this.parts) -
        this.parts.start;
      starts[places[rule] + 1] += head + sizeOf(spellings[start]);
    }
    for (let part = 0; part < parts; part++) starts[part + 1] += starts[part];

    const items = new Int32Array(starts[parts]);
    const floats = floatsOf(items);
    const next = starts.slice();
    for (let rule = 0; rule < size; rule++) {
      let at = next[places[rule]];
      const total = rule * TOTALS_STRIDE;
      const count = totals[total + COUNT];
      floats[at + COUNT] = count;
      floats[at + INVERSE_LEXICAL] = Math.log(totals[total + INVERSE_LEXICAL] / count);
      floats[at + DIRECT_LEXICAL] = Math.log(totals[total + DIRECT_LEXICAL] / count);
      floats[at + EXAMPLE_WEIGHT] = totals[total + EXAMPLE_WEIGHT];
      items[at + RECORD_OCCURRENCES] = facts[rule * FACTS_STRIDE + OCCURRENCES];
      at += RECORD_ORIENTATIONS;
      for (let kind = 0; kind < orientationStride; kind++)
        floats[at++] = orientations[rule * ORIENTATION_STRIDE + kind];
      const start = facts[rule * FACTS_STRIDE + SPELLING];
      for (let from = start, end = start + sizeOf(spellings[start]); from < end; from++)
        items[at++] = spellings[from];
      next[places[rule]] = at;
    }
    return { items, starts };
  }

  private passesOver(start: number, end: number): boolean {
    const { parts } = this;
    if (parts.end - parts.start === parts.count) return false;
    const part = partOf(this.spellings.items, start, end, parts);
    return part < parts.start || part >= parts.end;
  }

  private ruleAt(spellings: Int32Array, start: number): number {
    const end = start + 1 + sidesOf(spellings[start]);
    const seed = 2 * sourceLengthOf(spellings[start]);
    const rule = this.rules.add(
      hashRange(spellings, start + 1, end, seed),
      hashRange(spellings, start + 1, end, seed + 1),
    );
    if (rule * TOTALS_STRIDE >= this.totals.length) this.grow(rule + 1);
    return rule;
  }

  private grow(rules: number): void {
    this.totals = withRoom(this.totals, rules * TOTALS_STRIDE);
    this.facts = withRoom(this.facts, rules * FACTS_STRIDE);
    this.orientations = withRoom(this.orientations, rules * this.orientationStride);
  }
}
