import { expect, it } from 'vitest';
import { forRandom, randomLattice } from '../../test/support/random-models.ts';
import { pathsBetween } from '../../test/support/slow-search.ts';
import { range, sum } from '../base/lists.ts';
import { BestPaths } from './best-paths.ts';

const nodePairs = ({ finalNode }) =>
  range(finalNode + 1).flatMap((to) => range(to + 1).map((from) => [from, to]));

it('measures shortest paths, with nothing near beyond the horizon', () => {
  forRandom(60, (random) => {
    const lattice = randomLattice(random, random.below(9), random.below(4));
    for (const [from, to] of random.shuffle(nodePairs(lattice))) {
      const shortest = Math.min(...pathsBetween(lattice, from, to).map(({ length }) => length));
      expect([lattice.distance(from, to) + 0, 0 - lattice.distance(to, from)]).toEqual([shortest, shortest]);
      expect(lattice.horizon(from, shortest)).toBeGreaterThanOrEqual(to);
      expect(lattice.horizon(from, shortest)).toBeLessThanOrEqual(lattice.finalNode);
    }
  });
});

it('finds best path scores in any order of asking, graph after graph', () => {
  const paths = new BestPaths();
  forRandom(60, (random) => {
    const lattice = randomLattice(random, random.below(9), 3);
    const { arcs, arcStarts: starts } = lattice;
    paths.reset({
      starts,
      ends: Int32Array.from(arcs, ({ to }) => to),
      scores: Float64Array.from(arcs, ({ score }) => score),
    });
    for (const [from, to] of random.shuffle(nodePairs(lattice))) {
      const scores = pathsBetween(lattice, from, to).map((path) => sum(path.map(({ score }) => score)));
      expect(paths.score(from, to)).toBeCloseTo(Math.max(...scores), 10);
    }
  });
});
