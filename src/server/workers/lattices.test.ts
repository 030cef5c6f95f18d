import fc from 'fast-check';
import { expect, it } from 'vitest';
import { spellingArcs } from './lattices.ts';

const arc = fc.record({
  label: fc.constantFrom('a', 'b', undefined),
  score: fc.integer({ min: -9, max: 0 }),
});

it('finds the likeliest path that spells the words, as brute force does', () => {
  fc.assert(
    fc.property(
      fc.array(fc.array(arc, { minLength: 1, maxLength: 3 }), { maxLength: 5 }),
      fc.nat(),
      (columns, pick) => {
        const graph = columns.flatMap((arcs, from) => arcs.map((one) => ({ ...one, from, to: from + 1 })));
        const paths = columns.reduce(
          (heads, arcs) => heads.flatMap((head) => arcs.map((one) => [...head, one])),
          [[]],
        );
        const words = (path) => path.flatMap(({ label }) => label ?? []);
        const score = (path) => path.reduce((total, one) => total + one.score, 0);
        const wanted = words(paths[pick % paths.length]);
        const found = spellingArcs(graph, wanted).map((at) => graph[at]);
        expect([words(found), found.length]).toEqual([wanted, columns.length]);
        expect(score(found)).toBe(
          Math.max(...paths.filter((path) => `${words(path)}` === `${wanted}`).map(score)),
        );
      },
    ),
  );
});

it('passes through a mark that the words leave out', () => {
  const graph = ['a', ',', 'b'].map((label, from) => ({ from, to: from + 1, label, score: 0 }));
  expect(spellingArcs(graph, ['a', 'b'])).toEqual([0, 1, 2]);
});
