import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../base/random.ts';
import { bandThrough } from './band.ts';
import { bestWay, weighWays } from './search.ts';

const SHAPES = [
  [1, 1],
  [1, 2],
  [2, 1],
  [2, 2],
];
const GAPS = [
  { shape: [1, 0], open: -2, extend: -0.4 },
  { shape: [0, 1], open: -2, extend: -0.4 },
  { shape: [1, 1], open: -3, extend: 0.3 },
];

/** Every way through the band, with its score and its steps. */
function* allWays(band, score, gaps, row = band.lows.length - 1, column = band.highs.at(-1)) {
  if (band.cell(row, column) < 0) return;
  if (row + column === 0) yield { total: 0, steps: [] };
  for (const [kind, step] of [...SHAPES.map((shape) => ({ shape })), ...gaps].entries()) {
    const [top, left] = [row - step.shape[0], column - step.shape[1]];
    for (const { total, steps } of allWays(band, score, gaps, top, left)) {
      const isGap = kind >= SHAPES.length;
      const own = !isGap ? score(row, column, kind) : steps.at(-1)?.kind === kind ? step.extend : step.open;
      yield { total: total + own, steps: [...steps, { kind, isGap, top, left, row, column }] };
    }
  }
}

const problems = fc
  .record({ rows: fc.nat(4), columns: fc.nat(5), radius: fc.nat(1), slack: fc.nat(3), seed: fc.nat() })
  .map(({ rows, columns, radius, slack, seed }) => {
    const random = new Random(seed);
    const middle = [random.below(rows + 1), random.below(columns + 1)];
    const band = bandThrough([[0, 0], middle, [rows, columns]], radius, slack);
    const score = (row, column, shape) => {
      const own = new Random(seed, row, column, shape);
      return own.next() < 0.1 ? -Infinity : Math.fround(own.between(-5, 3));
    };
    return { band, score };
  });
const settings = { seed: 1, numRuns: 120 };
const nameOf = ({ sourceStart, targetStart, sourceEnd, targetEnd }) =>
  `${sourceStart} ${targetStart} ${sourceEnd} ${targetEnd}`;
const groupsOf = ({ steps }) =>
  steps.filter(({ isGap }) => !isGap).map(({ top, left, row, column }) => `${top} ${left} ${row} ${column}`);

describe('the searches of a band', () => {
  it('finds the best way that brute force finds', () => {
    const property = fc.property(problems, ({ band, score }) => {
      const best = [...allWays(band, score, GAPS.slice(0, 2))].reduce((a, b) => (b.total > a.total ? b : a));
      const found = bestWay(band, { shapes: SHAPES, score }, GAPS[0]);
      expect(found.score).toBeCloseTo(best.total, 8);
      expect(found.groups.map(nameOf)).toEqual(groupsOf(best));
    });
    fc.assert(property, settings);
  });

  it('gives each group and each gap its share of all ways', () => {
    const property = fc.property(problems, ({ band, score }) => {
      const shares = new Map();
      let whole = 0;
      for (const way of allWays(band, score, GAPS)) {
        const skips = way.steps
          .filter(({ isGap }) => isGap)
          .flatMap(({ top, left, row, column }) => [
            ...(top < row ? [`0:${top}`] : []),
            ...(left < column ? [`1:${left}`] : []),
          ]);
        for (const name of [...groupsOf(way), ...skips])
          shares.set(name, (shares.get(name) ?? 0) + Math.exp(way.total));
        whole += Math.exp(way.total);
      }
      const { groups, skipped } = weighWays(band, { shapes: SHAPES, score }, GAPS, 0);
      const found = new Map([
        ...groups.map((group) => [nameOf(group), group.probability]),
        ...skipped.flatMap((chances, side) => Array.from(chances, (chance, at) => [`${side}:${at}`, chance])),
      ]);
      for (const name of new Set([...shares.keys(), ...found.keys()]))
        expect(found.get(name) ?? 0).toBeCloseTo((shares.get(name) ?? 0) / whole, 8);
    });
    fc.assert(property, settings);
  });
});
