import { expect, it } from 'vitest';
import { forRandom, pick } from '../../test/support/random-models.ts';
import { range } from './lists.ts';
import { PairIndex } from './pair-index.ts';

it('numbers distinct pairs in order, through growing, storing and clearing', () => {
  forRandom(30, (random) => {
    const index = new PairIndex(pick(random, [0, 1, 16]));
    const draw = () => [random.below(20) - 10, (random.below(20) - 10) << 27];
    for (const size of [3, 600, 12, 12, 0, 100]) {
      index.clear();
      const pairs = range(size).map(draw);
      const keys = [...new Set(pairs.map(String))];
      const idOf = (pair) => keys.indexOf(`${pair}`);
      expect(pairs.map((pair) => index.add(...pair))).toEqual(pairs.map(idOf));
      const stored = PairIndex.from(index.fields());
      expect(range(stored.size).map((id) => `${stored.firsts[id]},${stored.seconds[id]}`)).toEqual(keys);
      const queries = range(200).map(draw);
      expect(queries.map((pair) => stored.find(...pair))).toEqual(queries.map(idOf));
    }
  });
});
