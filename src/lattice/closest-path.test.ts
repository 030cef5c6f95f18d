import { expect, test } from 'vitest';
import { forRandom, randomLattice, WORDS } from '../../test/support/random-models.ts';
import { range } from '../base/lists.ts';
import { closestPath } from './closest-path.ts';

const pathsFrom = (lattice, node) =>
  node === lattice.finalNode
    ? [[]]
    : lattice.arcs.flatMap((arc) =>
        arc.from === node ? pathsFrom(lattice, arc.to).map((rest) => [arc.word, ...rest]) : [],
      );

function edits(a, b) {
  if (a.length === 0 || b.length === 0) return a.length + b.length;
  return a[0] === b[0]
    ? edits(a.slice(1), b.slice(1))
    : 1 + Math.min(edits(a.slice(1), b), edits(a, b.slice(1)));
}

test('no other path is fewer insertions and deletions away', () => {
  forRandom(200, (random) => {
    const lattice = randomLattice(random, 1 + random.below(5), random.below(4));
    const words = range(random.below(6)).map(() => WORDS[random.below(3)]);
    const steps = closestPath(lattice, words.length, (arc, place) => lattice.arcs[arc].word === words[place]);
    const arcs = steps.map(({ arc }) => lattice.arcs[arc]);
    expect([0, ...arcs.map(({ to }) => to)]).toEqual([...arcs.map(({ from }) => from), lattice.finalNode]);
    const matched = steps.filter(({ place }) => place >= 0);
    expect(matched.map(({ place }) => words[place])).toEqual(
      matched.map(({ arc }) => lattice.arcs[arc].word),
    );
    expect(matched.every(({ place }, at) => at === 0 || place > matched[at - 1].place)).toBe(true);
    const fewest = Math.min(...pathsFrom(lattice, 0).map((path) => edits(path, words)));
    expect(steps.length + words.length - 2 * matched.length).toBe(fewest);
  });
});
