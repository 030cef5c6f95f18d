import { UNKNOWN } from '../text/vocabulary.ts';

/** Word translation probabilities in both directions. The null word is `EMPTY`, on either side. */
export interface LexiconFields {
  /** Source word n has the entries from `starts[n]` up to `starts[n + 1]`, sorted by target word. */
  starts: Int32Array;
  targets: Int32Array;
  /** P(target | source) and P(source | target), by entry. */
  forward: Float32Array;
  reverse: Float32Array;
  /** What a pair with no entry gets, by the word that is given. Never zero. */
  forwardFloors: Float32Array;
  reverseFloors: Float32Array;
}

/** The first index from `low` up to `high` at which `sorted` holds at least `value`, or else `high`. */
export function lowerBound(sorted: Int32Array, value: number, low: number, high: number): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Any word id may be asked for: one that training never saw translates as everything alike. */
export class Lexicon {
  readonly fields: LexiconFields;

  constructor(fields: LexiconFields) {
    this.fields = fields;
  }

  /** P(target | source). With `EMPTY` as the source, the chance that the null word gives `target`. */
  forward(source: number, target: number): number {
    const entry = this.find(source, target);
    const { forward, forwardFloors } = this.fields;
    return entry >= 0 ? forward[entry] : forwardFloors[source < forwardFloors.length ? source : UNKNOWN];
  }

  /** P(source | target). With `EMPTY` as the target, the chance that the null word gives `source`. */
  reverse(source: number, target: number): number {
    const entry = this.find(source, target);
    const { reverse, reverseFloors } = this.fields;
    return entry >= 0 ? reverse[entry] : reverseFloors[target < reverseFloors.length ? target : UNKNOWN];
  }

  private find(source: number, target: number): number {
    const { starts, targets } = this.fields;
    if (source + 1 >= starts.length) return -1;
    const end = starts[source + 1];
    const entry = lowerBound(targets, target, starts[source], end);
    return entry < end && targets[entry] === target ? entry : -1;
  }
}
