import { expect, it } from 'vitest';
import { randomForest } from '../../test/support/random-forest.ts';
import { forRandom } from '../../test/support/random-models.ts';
import { range } from '../base/lists.ts';
import { followPrefix, startProgress } from './prefix.ts';
import { pruneForest } from './prune.ts';

it('keeps the edges of the best derivations, as brute force does', () => {
  forRandom(200, (random) => {
    const { forest, derivations } = randomForest(random);
    const through = range(forest.edgeCount).map((edge) =>
      derivations.reduce(
        (best, { edges, score }) => (edges.includes(edge) ? Math.max(best, score) : best),
        -Infinity,
      ),
    );
    const count = 1 + random.below(forest.edgeCount);
    const least = through.toSorted((a, b) => b - a)[count - 1];
    const pruned = pruneForest(forest, count);
    expect(pruned.edgeCount).toBe(through.filter((score) => score >= least && score > -Infinity).length);

    const { words, score } = derivations.reduce((best, one) => (one.score > best.score ? one : best));
    const prefix = { length: words.length, matches: (at, word) => words[at] === word };
    expect(followPrefix(pruned, prefix, startProgress(prefix), Infinity).scores.at(-1)).toBeCloseTo(score, 9);
  });
});
