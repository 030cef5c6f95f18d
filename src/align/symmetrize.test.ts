import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IntList } from '../base/lists.ts';
import { Grid } from './grid.ts';
import { linkSource, linkTarget } from './links.ts';
import { SYMMETRIZATIONS, Symmetrizer } from './symmetrize.ts';

const NONE = -1;
const symmetrizer = new Symmetrizer(0.4);

/** `forward[target]` is the source word that a target word is sure of, and `reverse[source]` the opposite. */
function gridOf(forward, reverse) {
  const grid = new Grid();
  grid.resize(reverse.length, forward.length);
  forward.forEach((source, target) => (grid.forward[(target + 1) * (reverse.length + 1) + source + 1] = 1));
  reverse.forEach((target, source) => (grid.reverse[(source + 1) * (forward.length + 1) + target + 1] = 1));
  return grid;
}

function decide(grid, method) {
  const links = new IntList();
  symmetrizer.decide(grid, method, links);
  return Array.from(links.view(), (link) => [linkSource(link), linkTarget(link)]);
}

test.each([
  ['forward', '0-0 0-1 1-2 5-4'],
  ['reverse', '0-0 1-1 3-0 6-6'],
  ['intersection', '0-0'],
  ['union', '0-0 0-1 1-1 1-2 3-0 5-4 6-6'],
  ['grow-diag', '0-0 0-1 1-1 1-2'],
  ['grow-diag-final', '0-0 0-1 1-1 1-2 3-0 5-4 6-6'],
  ['grow-diag-final-and', '0-0 0-1 1-1 1-2 5-4 6-6'],
])('%s on a worked case', (method, expected) => {
  const grid = gridOf([0, 0, 1, NONE, 5, NONE, NONE], [0, 1, NONE, 0, NONE, NONE, 6]);
  expect(
    decide(grid, method)
      .map((link) => link.join('-'))
      .join(' '),
  ).toBe(expected);
});

test('posterior keeps the links whose geometric mean reaches the threshold', () => {
  const grid = new Grid();
  grid.resize(1, 3);
  grid.forward.set([0, 0, 0.1, 0.9, 0.3, 0.7, 0, 1]);
  grid.reverse.set([0, 0, 0, 0, 0, 0.6, 0.25, 0.15]);
  expect(decide(grid, 'posterior')).toEqual([
    [0, 0],
    [0, 1],
  ]);
});

const choices = (words, positions) =>
  fc.array(fc.integer({ min: NONE, max: positions - 1 }), { minLength: words, maxLength: words });
const length = fc.integer({ min: 1, max: 8 });
const grids = fc
  .tuple(length, length)
  .chain(([sources, targets]) => fc.tuple(choices(targets, sources), choices(sources, targets)))
  .map(([forward, reverse]) => gridOf(forward, reverse));
const holds = (links, [source, target]) => links.some((link) => link[0] === source && link[1] === target);
const freeWords = (links, link) =>
  [0, 1].filter((side) => links.every((one) => one[side] !== link[side])).length;
const touches = (links, [source, target]) =>
  links.some((link) => Math.max(Math.abs(link[0] - source), Math.abs(link[1] - target)) === 1);

test('links are sorted, and lie between the intersection and the union', () => {
  fc.assert(
    fc.property(grids, fc.constantFrom(...SYMMETRIZATIONS), (grid, method) => {
      const links = decide(grid, method);
      const [forward, reverse] = [decide(grid, 'forward'), decide(grid, 'reverse')];
      expect(links).toEqual(links.toSorted((one, other) => one[0] - other[0] || one[1] - other[1]));
      expect(links.filter((link) => !holds(forward, link) && !holds(reverse, link))).toEqual([]);
      expect(forward.filter((link) => holds(reverse, link) && !holds(links, link))).toEqual([]);
    }),
  );
});

test('each growing method adds only what its rule allows, and leaves out nothing that it would take', () => {
  fc.assert(
    fc.property(grids, (grid) => {
      const missing = (links) => decide(grid, 'union').filter((link) => !holds(links, link));
      const added = (links, base) => links.filter((link) => !holds(base, link));
      const grown = decide(grid, 'grow-diag');
      const final = decide(grid, 'grow-diag-final');
      const finalAnd = decide(grid, 'grow-diag-final-and');
      expect(added(grown, decide(grid, 'intersection')).filter((link) => !touches(grown, link))).toEqual([]);
      expect(missing(grown).filter((link) => touches(grown, link) && freeWords(grown, link) > 0)).toEqual([]);
      expect([...added(grown, final), ...added(grown, finalAnd)]).toEqual([]);
      expect(added(final, grown).filter((link) => freeWords(grown, link) === 0)).toEqual([]);
      expect(missing(final).filter((link) => freeWords(final, link) > 0)).toEqual([]);
      expect(added(finalAnd, grown).filter((link) => freeWords(grown, link) < 2)).toEqual([]);
      expect(missing(finalAnd).filter((link) => freeWords(finalAnd, link) === 2)).toEqual([]);
    }),
  );
});
