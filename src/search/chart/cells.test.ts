import { expect, it } from 'vitest';
import { forRandom, NO_PRUNING, randomLattice, randomSystem } from '../../../test/support/random-models.ts';
import { range } from '../../base/lists.ts';
import { NONE } from '../../forest/forest.ts';
import { bestThrough } from '../../forest/outside.ts';
import { GLUE } from '../options.ts';

it('gives the regrets of the whole search, where no language model makes estimates wrong', () => {
  forRandom(60, (random) => {
    const { search } = randomSystem(
      random,
      { type: 'chart', maxSpan: 1 + random.below(5), ...NO_PRUNING },
      [],
    ).decoder;
    const forest = search.decode(randomLattice(random, 2 + random.below(4), random.below(3)));
    const { cells, matches, options } = search;
    const ofCells = range(cells.spans.size).fill(Infinity);
    const ofPrefixes = [0, ...cells.prefixRegrets.slice(1).fill(Infinity)];
    bestThrough(forest).forEach((score, edge) => {
      if (forest.label[edge] === NONE) return;
      const [start, end] = [matches.start, matches.end].map(({ items }) => items[forest.match[edge]]);
      const isGlue = options.table.items[forest.label[edge]] === GLUE;
      const [regrets, at] = isGlue ? [ofPrefixes, end] : [ofCells, cells.spans.find(start, end)];
      regrets[at] = Math.min(regrets[at], forest.inside[forest.goal] - score);
    });
    expect([...cells.regrets.view(), ...cells.prefixRegrets]).toEqual(
      [...ofCells, ...ofPrefixes].map((regret) => expect.closeTo(regret, 6)),
    );
  });
});
