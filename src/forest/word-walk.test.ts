import { expect, it } from 'vitest';
import { randomForest } from '../../test/support/random-forest.ts';
import { forRandom } from '../../test/support/random-models.ts';
import { bestByOutput, wordsOf } from '../../test/support/slow-search.ts';
import { NONE } from './forest.ts';
import { KBest } from './k-best.ts';
import { WordWalk } from './word-walk.ts';

/** Every output that the walk reaches, with its score. On the way, each branch's regret is checked. */
function walkAll(forest, isReversed, width, check = () => undefined) {
  const walk = new WordWalk(forest, isReversed, width);
  const kBest = new KBest(forest);
  const visit = ({ branches, finished }, read) => {
    const regrets = branches.map((branch) => walk.regretOf(branch));
    expect(regrets).toEqual(regrets.toSorted((a, b) => a - b));
    const further = branches.flatMap((branch, nth) => {
      const longer = [...read, walk.wordOf(branch)];
      check(longer, regrets[nth]);
      return visit(walk.follow(branch), longer);
    });
    if (finished === NONE) return further;
    const derivation = walk.derive(finished, kBest);
    const [words, score] = [wordsOf(kBest, derivation), kBest.score.items[derivation] + 0];
    expect(words).toEqual(isReversed ? read.toReversed() : read);
    expect(score + walk.regretOfItem(finished)).toBeCloseTo(forest.insideOf(forest.goal));
    return [[`${words}`, score], ...further];
  };
  return visit(walk.start(), []);
}

const outputsOf = (derivations) => [...bestByOutput(derivations)].map(([key, [{ score }]]) => [key, score]);

it.each([false, true])('reaches each output once, by its best derivation (reversed: %s)', (isReversed) => {
  forRandom(200, (random) => {
    const { forest, derivations } = randomForest(random);
    const found = walkAll(forest, isReversed, Infinity, (read, regret) => {
      const agreeing = derivations.filter(({ words }) =>
        read.every((word, at) => word === words.at(isReversed ? -1 - at : at)),
      );
      expect(Math.max(...agreeing.map(({ score }) => score)) + regret).toBeCloseTo(
        forest.insideOf(forest.goal),
      );
    });
    expect(found.toSorted()).toEqual(outputsOf(derivations).toSorted());
  });
});

it('reaches all that lies within its width of the best', () => {
  forRandom(200, (random) => {
    const { forest, derivations } = randomForest(random);
    const near = outputsOf(derivations).filter(([, score]) => score >= forest.insideOf(forest.goal) - 1);
    expect(walkAll(forest, false, 1)).toEqual(expect.arrayContaining(near));
  });
});
