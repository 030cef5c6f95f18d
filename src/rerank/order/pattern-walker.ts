import { IntList } from '../../base/lists.ts';
import { TRIE_ROOT } from '../../rules/rule-table.ts';

export interface RuleShape {
  /** The most words in a unit, and units in a pattern. */
  unitLength: number;
  units: number;
}

export type Descend = (node: number, symbol: number) => number;
export type IsUnit = (words: Int32Array, start: number, end: number) => boolean;
export type Visit = (node: number, bounds: IntList) => void;

/** Visits every run of units in a sentence, as far as `step` leads and `isUnit` allows. */
export class PatternWalker {
  private readonly shape: RuleShape;
  private readonly step: Descend;
  private readonly isUnit: IsUnit;
  private readonly bounds = new IntList();

  constructor(shape: RuleShape, step: Descend, isUnit: IsUnit) {
    this.shape = shape;
    this.step = step;
    this.isUnit = isUnit;
  }

  walk(words: Int32Array, visit: Visit): void {
    for (let start = 0; start + 1 < words.length; start++) this.extend(words, TRIE_ROOT, start, visit);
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
