/** How a translator cuts and joins sentences: the shapes of groups, and the endings in and between them. */
import { range, sum } from '../../base/lists.ts';
import type { Group } from './band.ts';
import { MOST_JOINED } from './lengths.ts';
import type { Shape } from './search.ts';
import { type Bitext, type Ending, ENDINGS } from './side.ts';

export const SHAPES: Shape[] = range(MOST_JOINED ** 2)
  .map((at): Shape => [1 + Math.floor(at / MOST_JOINED), 1 + (at % MOST_JOINED)])
  .filter(([sources, targets]) => sources + targets <= MOST_JOINED + 1)
  .sort((one, other) => one[0] + one[1] - other[0] - other[1]);

const KINDS = ENDINGS.length;

// What is expected before a text has shown its own habits, and for how many sightings that counts.
const SHAPE_ODDS = SHAPES.map(([sources, targets]) => {
  const joins = sources + targets - 2;
  return Math.exp(-1.7 * joins + 0.3 * Math.max(0, joins - 1) + 0.5 * (Math.min(sources, targets) - 1));
});
const IMAGINED_GROUPS = 80;
const INSIDE_LEANINGS: Record<Ending, number> = {
  open: 0,
  pause: 1,
  stop: 0,
  question: 0,
  label: -3,
  block: -3,
};
const endsBlock = (ending: Ending): boolean => ending === 'label' || ending === 'block';
const closingLeaning = (one: Ending, other: Ending): number =>
  one === other ? 0.5 : endsBlock(one) === endsBlock(other) ? 0 : -2;
const IMAGINED_ENDINGS = 10;

/** All are natural logs. */
export interface Habits {
  shapes: number[];
  /** By side and ending: how much likelier it is inside a group than anywhere. */
  inside: number[][];
  /** By `KINDS * source + target`: the same for two endings that close a group. */
  closing: number[];
}

/** The logs of the shares of some counts, to which `weight` imagined ones are added in the proportions of `prior`. */
function logShares(counts: number[], prior: number[], weight: number): number[] {
  const [total, priorTotal] = [counts, prior].map(sum);
  return counts.map((count, at) => Math.log((count + (weight * prior[at]) / priorTotal) / (total + weight)));
}

const zeros = (length: number): number[] => new Array<number>(length).fill(0);

export function learnHabits(bitexts: readonly Bitext[], groups: readonly Group[][]): Habits {
  const shapes = zeros(SHAPES.length);
  const closing = zeros(KINDS * KINDS);
  const [all, inside] = [0, 1].map(() => [zeros(KINDS), zeros(KINDS)]);
  for (const [at, [source, target]] of bitexts.entries()) {
    for (const ending of source.endings) all[0][ending]++;
    for (const ending of target.endings) all[1][ending]++;
    for (const { sourceStart, sourceEnd, targetStart, targetEnd } of groups[at]) {
      shapes[SHAPES.findIndex(([s, t]) => s === sourceEnd - sourceStart && t === targetEnd - targetStart)]++;
      closing[KINDS * source.endings[sourceEnd - 1] + target.endings[targetEnd - 1]]++;
      for (let inner = sourceStart; inner < sourceEnd - 1; inner++) inside[0][source.endings[inner]]++;
      for (let inner = targetStart; inner < targetEnd - 1; inner++) inside[1][target.endings[inner]]++;
    }
  }
  const usual = all.map((counts) => logShares(counts, zeros(KINDS).fill(1), 1).map(Math.exp));
  const gains = (counts: number[], chances: number[], leaning: (at: number) => number): number[] =>
    logShares(
      counts,
      chances.map((chance, at) => chance * Math.exp(leaning(at))),
      IMAGINED_ENDINGS,
    ).map((log, at) => log - Math.log(chances[at]));
  return {
    shapes: logShares(shapes, SHAPE_ODDS, IMAGINED_GROUPS),
    inside: inside.map((counts, side) =>
      gains(counts, usual[side], (ending) => INSIDE_LEANINGS[ENDINGS[ending]]),
    ),
    closing: gains(
      closing,
      usual[0].flatMap((one) => usual[1].map((other) => one * other)),
      (at) => closingLeaning(ENDINGS[Math.floor(at / KINDS)], ENDINGS[at % KINDS]),
    ),
  };
}

/** The score of the group of a shape that ends at a cell. */
export function habitScorer(
  bitext: Bitext,
  habits: Habits,
): (row: number, column: number, shape: number) => number {
  const [source, target] = bitext.map(({ endings }, side) => {
    const totals = new Float64Array(endings.length + 1);
    endings.forEach((ending, at) => (totals[at + 1] = totals[at] + habits.inside[side][ending]));
    return totals;
  });
  const [{ endings: sourceEndings }, { endings: targetEndings }] = bitext;
  return (row, column, shape) =>
    habits.shapes[shape] +
    habits.closing[KINDS * sourceEndings[row - 1] + targetEndings[column - 1]] +
    (source[row - 1] - source[row - SHAPES[shape][0]]) +
    (target[column - 1] - target[column - SHAPES[shape][1]]);
}
