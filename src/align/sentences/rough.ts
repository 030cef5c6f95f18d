/** The first pass: a wide search by lengths, endings and the rare words that both sides have. */
import { groupByKey } from '../../base/lists.ts';
import { lowerBound } from '../lexicon.ts';
import { type Band, bandThrough, type Group } from './band.ts';
import { type Habits, habitScorer, SHAPES } from './habits.ts';
import { type LengthFit, lengthScorer } from './lengths.ts';
import { bestWay } from './search.ts';
import type { Bitext } from './side.ts';
import type { WordCounts } from './word-counts.ts';

const SIMPLE_SHAPES = SHAPES.slice(0, 3);
const GAP = { open: -4, extend: -0.3 };
const FIRST_SLACK = 50;
/** How far from the diagonal the way is looked for, in sentences. */
const MOST_SLACK = 3200;
/** The share of target sentences above which a word is too common to tell them apart. */
const COMMON = 0.1;

/** What shared words say for a source and a target sentence. It is asked row by row. */
function sharedWordScorer(
  [source, target]: Bitext,
  { sameness, shares }: WordCounts,
): (band: Band) => (sourceAt: number, targetAt: number) => number {
  const owners = new Int32Array(target.words.items.length);
  for (let at = 0; at < target.count; at++)
    owners.fill(at, target.words.starts[at], target.words.starts[at + 1]);
  const { starts, order } = groupByKey(target.words.items, sameness.length);
  const holders = order.map((at) => owners[at]);
  const meanWords = owners.length / target.count;
  return ({ lows, highs }) => {
    const rows = [0, 1].map(() => new Float32Array(target.count));
    let filled = 0;
    const fill = (sentence: number): void => {
      const [low, high] = [Math.max(0, lows[sentence] - 2), highs[Math.min(source.count, sentence + 2)]];
      const scores = rows[sentence & 1].fill(0, low, high);
      const { items, starts: firsts } = source.words;
      for (const word of new Set(items.subarray(firsts[sentence], firsts[sentence + 1]))) {
        const chance = shares[1][word] * meanWords;
        if (sameness[word] === 0 || chance > COMMON) continue;
        const gain = Math.log1p(sameness[word] / (sameness[word] + 2) / chance) / 2;
        const end = starts[word + 1];
        for (let at = lowerBound(holders, low, starts[word], end); at < end && holders[at] < high; at++)
          if (at === starts[word] || holders[at] !== holders[at - 1]) scores[holders[at]] += gain;
      }
    };
    return (sourceAt, targetAt) => {
      while (filled <= sourceAt) fill(filled++);
      return rows[sourceAt & 1][targetAt];
    };
  };
}

/** The band is doubled for as long as that finds a better way, or much of the shorter side has no partner. */
export function roughGroups(
  bitext: Bitext,
  counts: WordCounts,
  fit: LengthFit,
  habits: Habits,
): { groups: Group[]; score: number } {
  const [{ count: rows }, { count: columns }] = bitext;
  const lengths = lengthScorer(bitext, fit);
  const habit = habitScorer(bitext, habits);
  const sharedIn = sharedWordScorer(bitext, counts);
  let last = -Infinity;
  for (let slack = FIRST_SLACK; ; slack *= 2) {
    const band = bandThrough(
      [
        [0, 0],
        [rows, columns],
      ],
      1,
      slack,
    );
    const shared = sharedIn(band);
    const way = bestWay(
      band,
      {
        shapes: SIMPLE_SHAPES,
        score(row, column, shape) {
          const sources = SIMPLE_SHAPES[shape][0];
          const targets = SIMPLE_SHAPES[shape][1];
          let words = shared(row - 1, column - 1);
          if (shape > 0) words = 0.8 * (words + shared(row - sources, column - targets));
          return lengths(row, column, sources, targets) + habit(row, column, shape) + words;
        },
      },
      GAP,
    );
    const isSettled = way.score < last + 1 && way.score > GAP.extend * Math.abs(rows - columns);
    if (isSettled || slack >= Math.min(columns, MOST_SLACK)) return way;
    last = way.score;
  }
}
