import fc from 'fast-check';
import { expect, it } from 'vitest';
import { IntList, range, sum } from '../base/lists.ts';
import { CompetitiveLinker } from './competitive-linking.ts';
import { link } from './links.ts';

function linkBySorting(scores, rows, columns) {
  const cells = range(rows * columns).map((cell) => {
    const [source, target] = [Math.floor(cell / columns), cell % columns];
    const skew = Math.round(1e9 * Math.abs((source + 0.5) / rows - (target + 0.5) / columns));
    return { source, target, skew, score: scores[cell] };
  });
  const chosen = [];
  for (const cell of cells.sort((one, other) => other.score - one.score || one.skew - other.skew)) {
    const free = chosen.every(({ source, target }) => source !== cell.source && target !== cell.target);
    if (free && cell.score > 0) chosen.push(cell);
  }
  return chosen.sort((one, other) => one.source - other.source);
}

it('links as sorting all cells does, with many ties or few', () => {
  const linker = new CompetitiveLinker();
  const tables = fc
    .tuple(fc.nat(9), fc.nat(9), fc.constantFrom(1, 3, 1000))
    .chain(([rows, columns, max]) =>
      fc
        .array(fc.integer({ min: -1, max }), { minLength: rows * columns, maxLength: rows * columns })
        .map((scores) => ({ rows, columns, scores: Float32Array.from(scores) })),
    );
  fc.assert(
    fc.property(tables, ({ rows, columns, scores }) => {
      const expected = linkBySorting(scores, rows, columns);
      const out = new IntList();
      out.push(-7);
      const total = sum(expected.map(({ score }) => score));
      expect(linker.link(scores, rows, columns, out)).toBe(total);
      expect([...out.view()]).toEqual([-7, ...expected.map(({ source, target }) => link(source, target))]);
      expect(linker.link(scores, rows, columns)).toBe(total);
    }),
    { numRuns: 1000 },
  );
});

it('follows a chain of rivals through a whole long sentence', () => {
  const size = 1000;
  const scores = new Float32Array(size * size).map((_, cell) => cell + 1);
  const out = new IntList();
  new CompetitiveLinker().link(scores, size, size, out);
  expect([...out.view()]).toEqual(range(size).map((position) => link(position, position)));
});
