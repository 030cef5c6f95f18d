/** The first pass: a wide search by lengths, endings and the rare words that both sides have. */
import { groupByKey, range } from '../../base/lists.ts';
import { lowerBound } from '../lexicon.ts';
import { Band, bandThrough, cornersOf, type Group } from './band.ts';
import { type Habits, habitScorer, SHAPES } from './habits.ts';
import { type LengthFit, lengthScorer } from './lengths.ts';
import { bestWay, type Pairings } from './search.ts';
import type { Bitext } from './side.ts';
import type { WordCounts } from './word-counts.ts';

const SIMPLE_SHAPES = SHAPES.slice(0, 3);
const GAP = { open: -4, extend: -0.3 };
const FIRST_SLACK = 50;
/** How far from the diagonal the way is looked for, in sentences. */
const MOST_SLACK = 3200;
/** Before a band grows past this slack, some passages of the source are looked for in the widest one. */
const PROBED_SLACK = 200;
const [PROBES, PROBE_SENTENCES] = [12, 100];
/** What the best place for a passage may score by luck. */
const LUCK = 15;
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
      for (filled = Math.max(filled, sourceAt - 1); filled <= sourceAt;) fill(filled++);
      return rows[sourceAt & 1][targetAt];
    };
  };
}

/** Whether the pairs of a way say more than chance would, where `surplus` sentences must go without a partner. */
const beatsChance = (score: number, surplus: number): boolean => score > GAP.extend * Math.abs(surplus);

/** Whether any of some evenly spaced passages has a translation in the band. */
function hasPartners({ lows, highs }: Band, { shapes, score }: Pairings): boolean {
  const step = Math.floor((lows.length - 1) / PROBES);
  return range(PROBES).some((nth) => {
    const top = nth * step;
    const [left, width] = [lows[top], highs[top + PROBE_SENTENCES] - lows[top]];
    const strip = new Band(
      new Int32Array(PROBE_SENTENCES + 1),
      new Int32Array(PROBE_SENTENCES + 1).fill(width),
    );
    const way = bestWay(
      strip,
      { shapes, score: (row, column, shape) => score(top + row, left + column, shape) },
      GAP,
    );
    return beatsChance(way.score - 2 * GAP.open - LUCK, width - PROBE_SENTENCES);
  });
}

/**
 * The band is doubled for as long as that finds a better way, or much of the shorter side has no partner.
 * Long texts that seem unrelated get only a narrow one.
 */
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
  const within = (slack: number): [Band, Pairings] => {
    const band = bandThrough(cornersOf([], [rows, columns]), 1, slack);
    const shared = sharedIn(band);
    const score: Pairings['score'] = (row, column, shape) => {
      const sources = SIMPLE_SHAPES[shape][0];
      const targets = SIMPLE_SHAPES[shape][1];
      let words = shared(row - 1, column - 1);
      if (shape > 0) words = 0.8 * (words + shared(row - sources, column - targets));
      return lengths(row, column, sources, targets) + habit(row, column, shape) + words;
    };
    return [band, { shapes: SIMPLE_SHAPES, score }];
  };
  const isLong = Math.min(rows, columns) >= 2 * PROBES * PROBE_SENTENCES;
  let last = -Infinity;
  for (let slack = FIRST_SLACK; ; slack *= 2) {
    const way = bestWay(...within(slack), GAP);
    const isLikely = beatsChance(way.score, rows - columns);
    if ((isLikely && way.score < last + 1) || slack >= Math.min(columns, MOST_SLACK)) return way;
    if (isLong && slack === PROBED_SLACK && !isLikely && !hasPartners(...within(MOST_SLACK))) return way;
    last = way.score;
  }
}
