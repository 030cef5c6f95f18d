import { expect, it } from 'vitest';
import { randomForest } from '../../test/support/random-forest.ts';
import { forRandom } from '../../test/support/random-models.ts';
import { sum } from '../base/lists.ts';
import { edgePosteriors, expectedWords } from './posteriors.ts';

it('gives the expected counts of edges and words over all derivations', () => {
  forRandom(200, (random) => {
    const { forest, derivations } = randomForest(random);
    const total = sum(derivations.map(({ score }) => Math.exp(0.5 * score)));
    const expected = (list, item) =>
      sum(
        derivations.map(
          (one) => one[list].filter((other) => other === item).length * Math.exp(0.5 * one.score),
        ),
      ) / total;
    edgePosteriors(forest, 0.5).forEach((found, edge) =>
      expect(found).toBeCloseTo(expected('edges', edge), 9),
    );
    const counts = expectedWords(forest, 0.5);
    for (const word of new Set(derivations.flatMap(({ words }) => words)))
      expect(counts.get(word)).toBeCloseTo(expected('words', word), 9);
  });
});
