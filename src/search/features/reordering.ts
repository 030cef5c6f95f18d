import { NONE } from '../../forest/forest.ts';
import {
  DISCONTINUOUS,
  MONOTONE,
  ORIENTATION_STRIDE,
  type RuleTable,
  SWAP,
  TOWARDS_NEXT,
} from '../../rules/rule-table.ts';
import { DROP } from '../options.ts';
import type { Tally } from '../tally.ts';
import type { FeatureFactory, Stateful, Step } from './feature.ts';

/** In the order of a row of orientations. */
export const ORIENTATION_NAMES = ['previous', 'next'].flatMap((side) =>
  ['monotone', 'swap', 'jump'].map((kind) => `${kind}-${side}`),
);

// The state: where the last phrase began, and its table and row of orientations.
const START = 0;
const TABLE = 1;
const ROW = 2;

/** Each phrase pair's probability of lying as it does against the phrases before and after it. */
class Reordering implements Stateful {
  readonly slots = 3;
  private readonly tables: RuleTable[];
  private readonly firstIndex: number;

  constructor(tables: RuleTable[], firstIndex: number) {
    this.tables = tables;
    this.firstIndex = firstIndex;
  }

  start({ states, next }: Step, slot: number): void {
    states.fill(NONE, next + slot, next + slot + this.slots);
  }

  apply(
    { options, option, start, end, previousEnd, states, first, next }: Step,
    slot: number,
    tally: Tally,
  ): void {
    if (options.table.items[option] === DROP) {
      states.copyWithin(next + slot, first + slot, first + slot + this.slots);
      return;
    }
    const orientation =
      start === previousEnd ? MONOTONE : end === states[first + slot + START] ? SWAP : DISCONTINUOUS;
    const table = options.table.items[option];
    const row = this.rowOf(table, options.rule.items[option]);
    this.score(table, row, orientation, tally);
    this.score(states[first + slot + TABLE], states[first + slot + ROW], TOWARDS_NEXT + orientation, tally);
    states[next + slot + START] = start;
    states[next + slot + TABLE] = table;
    states[next + slot + ROW] = row;
  }

  /** A copied word has none, and nor has a rule from a table without orientations. */
  private rowOf(table: number, rule: number): number {
    if (table < 0) return NONE;
    const { orientationRow } = this.tables[table].fields;
    return orientationRow.length > 0 ? orientationRow[rule] : NONE;
  }

  private score(table: number, row: number, column: number, tally: Tally): void {
    if (row === NONE) return;
    tally.add(
      this.firstIndex + column,
      this.tables[table].fields.orientations[row * ORIENTATION_STRIDE + column],
    );
  }
}

export const reordering: FeatureFactory = ({ tables }, declare) => {
  const [firstIndex] = ORIENTATION_NAMES.map((name) => declare(name, 0.05));
  return { phrase: new Reordering(tables, firstIndex) };
};
