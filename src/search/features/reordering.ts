import { FloatList, IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { NONE } from '../../forest/forest.ts';
import * as ruleTable from '../../rules/rule-table.ts';
import { DROP, type Options } from '../options.ts';
import type { Tally } from '../tally.ts';
import { type FeatureFactory, NEXT_FOLLOWS, NEXT_SWAPS, type Stateful, type Step } from './feature.ts';

const { DISCONTINUOUS, MONOTONE, ORIENTATION_STRIDE, SWAP, TOWARDS_NEXT } = ruleTable;

/** In the order of a row of orientations. */
export const ORIENTATION_NAMES = ['previous', 'next'].flatMap((side) =>
  ['monotone', 'swap', 'jump'].map((kind) => `${kind}-${side}`),
);

// The state: where the last phrase began, if the next can end there, and its row of orientations.
const START = 0;
const ROW = 1;

// A row of `weighted` has each orientation's score, and then the mean towards each neighbour.
const MEAN_PREVIOUS = ORIENTATION_STRIDE;
const MEAN_NEXT = ORIENTATION_STRIDE + 1;
const STRIDE = ORIENTATION_STRIDE + 2;
/** For a copied word, or a rule that has no orientations. */
const ZEROS = 0;

/** Each phrase pair's probability of lying as it does against the phrases before and after it. */
class Reordering implements Stateful {
  readonly slots = 2;
  private readonly tables: ruleTable.RuleTable[];
  private readonly firstIndex: number;
  /** The tables' rows that options have needed. */
  private readonly rows = new PairIndex();
  private readonly values = new FloatList();
  private readonly weighted = new FloatList();
  /** By option: where its row begins in `values` and `weighted`. */
  private readonly rowOf = new IntList();

  constructor(tables: ruleTable.RuleTable[], firstIndex: number) {
    this.tables = tables;
    this.firstIndex = firstIndex;
    this.addRow(NONE, NONE);
  }

  expect(options: Options, option: number, tally: Tally): void {
    const table = options.table.items[option];
    const own = table >= 0 ? this.tables[table].orientationRowOf(options.rule.items[option]) : NONE;
    const row = own >= 0 ? this.addRow(table, own, tally) : ZEROS;
    // Option ids start again when the options are cleared.
    this.rowOf.length = option;
    this.rowOf.push(row);
    tally.total += this.weighted.items[row + MEAN_PREVIOUS] + this.weighted.items[row + MEAN_NEXT];
  }

  start({ states, next }: Step, slot: number): void {
    states[next + slot + START] = NONE;
    states[next + slot + ROW] = ZEROS;
  }

  guess(step: Step, slot: number): number {
    const scores = this.weighted.items;
    const row = this.rowOf.items[step.option];
    const before = step.states[step.first + slot + ROW];
    const orientation = orientationOf(step, slot);
    return (
      scores[row + orientation] - scores[row + MEAN_PREVIOUS] + scores[before + TOWARDS_NEXT + orientation]
    );
  }

  apply(step: Step, slot: number, tally: Tally): void {
    const { options, option, states, first, next, nextPlaces } = step;
    const before = states[first + slot + ROW];
    if (options.table.items[option] === DROP) {
      states[next + slot + START] = states[first + slot + START];
      states[next + slot + ROW] = before;
      return;
    }
    const orientation = orientationOf(step, slot);
    const row = this.rowOf.items[option];
    tally.add(this.firstIndex + orientation, this.values.items[row + orientation]);
    tally.add(
      this.firstIndex + TOWARDS_NEXT + orientation,
      this.values.items[before + TOWARDS_NEXT + orientation],
    );
    states[next + slot + START] = nextPlaces & NEXT_SWAPS ? step.start : NONE;
    states[next + slot + ROW] = row;
    if (nextPlaces !== 0) step.outlook += this.outlook(row, nextPlaces);
  }

  private outlook(row: number, nextPlaces: number): number {
    const scores = this.weighted.items;
    if (nextPlaces === NEXT_FOLLOWS) return scores[row + MEAN_NEXT];
    let best = scores[row + TOWARDS_NEXT + DISCONTINUOUS];
    if (nextPlaces & NEXT_FOLLOWS) best = Math.max(best, scores[row + TOWARDS_NEXT + MONOTONE]);
    if (nextPlaces & NEXT_SWAPS) best = Math.max(best, scores[row + TOWARDS_NEXT + SWAP]);
    return best;
  }

  private addRow(table: number, row: number, tally?: Tally): number {
    const { values, weighted } = this;
    const start = STRIDE * this.rows.add(table, row);
    if (start < values.length) return start;
    const means = [0, 0];
    for (let column = 0; column < ORIENTATION_STRIDE; column++) {
      const value = tally ? this.tables[table].orientations.at(row * ORIENTATION_STRIDE + column) : 0;
      const score = tally?.weigh(this.firstIndex + column, value) ?? 0;
      values.push(value);
      weighted.push(score);
      means[Number(column >= TOWARDS_NEXT)] += Math.exp(value) * score;
    }
    for (const mean of means) {
      values.push(0);
      weighted.push(mean);
    }
    return start;
  }
}

function orientationOf({ start, end, previousEnd, states, first }: Step, slot: number): number {
  return start === previousEnd ? MONOTONE : end === states[first + slot + START] ? SWAP : DISCONTINUOUS;
}

export const reordering: FeatureFactory = ({ tables }, declare) => {
  const [firstIndex] = ORIENTATION_NAMES.map((name) => declare(name, 0.05));
  const phrase = new Reordering(tables, firstIndex);
  return { guessOption: (options, option, tally) => phrase.expect(options, option, tally), phrase };
};
