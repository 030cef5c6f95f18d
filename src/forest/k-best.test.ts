import { expect, it } from 'vitest';
import { randomForest } from '../../test/support/random-forest.ts';
import { forRandom } from '../../test/support/random-models.ts';
import { bestByOutput, wordsOf } from '../../test/support/slow-search.ts';
import { KBest } from './k-best.ts';

it('lists each output once, with its best score, from the best down', () => {
  forRandom(500, (random) => {
    const { forest, derivations } = randomForest(random);
    const kBest = new KBest(forest);
    const list = (count) =>
      kBest.list(count).map((one) => [`${wordsOf(kBest, one)}`, kBest.score.items[one] + 0]);
    const expected = [...bestByOutput(derivations)].map(([key, [{ score }]]) => [key, score]);
    const found = list(Infinity);
    expect(found.map(([, score]) => score)).toEqual(expected.map(([, score]) => score));
    expect(found.toSorted()).toEqual(expected.toSorted());
    expect(list(3)).toEqual(found.slice(0, 3));
  });
});
