import { FloatColumn, type Floats } from '../base/columns/floats.ts';
import { IntColumn, type Ints } from '../base/columns/ints.ts';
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

/** The same, or in less room. */
export type StoredLexicon = {
  [Name in keyof LexiconFields]: LexiconFields[Name] extends Int32Array ? Ints : Floats;
};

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
export class Lexicon<Fields extends StoredLexicon = LexiconFields> {
  readonly fields: Fields;
  private readonly starts: IntColumn;
  private readonly targets: IntColumn;
  private readonly forwards: FloatColumn;
  private readonly reverses: FloatColumn;
  private readonly forwardFloors: FloatColumn;
  private readonly reverseFloors: FloatColumn;

  constructor(fields: Fields) {
    this.fields = fields;
    this.starts = new IntColumn(fields.starts);
    this.targets = new IntColumn(fields.targets);
    this.forwards = new FloatColumn(fields.forward);
    this.reverses = new FloatColumn(fields.reverse);
    this.forwardFloors = new FloatColumn(fields.forwardFloors);
    this.reverseFloors = new FloatColumn(fields.reverseFloors);
  }

  /** P(target | source). With `EMPTY` as the source, the chance that the null word gives `target`. */
  forward(source: number, target: number): number {
    const entry = this.find(source, target);
    return entry >= 0 ? this.forwards.at(entry) : floorOf(this.forwardFloors, source);
  }

  /** P(source | target). With `EMPTY` as the target, the chance that the null word gives `source`. */
  reverse(source: number, target: number): number {
    const entry = this.find(source, target);
    return entry >= 0 ? this.reverses.at(entry) : floorOf(this.reverseFloors, target);
  }

  private find(source: number, target: number): number {
    const { starts, targets } = this;
    return source + 1 < starts.length ? targets.find(target, starts.at(source), starts.at(source + 1)) : -1;
  }
}

const floorOf = (floors: FloatColumn, word: number): number =>
  floors.at(word < floors.length ? word : UNKNOWN);
