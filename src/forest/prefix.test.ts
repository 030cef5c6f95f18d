import { expect, it } from 'vitest';
import { randomForest } from '../../test/support/random-forest.ts';
import { forRandom, pick } from '../../test/support/random-models.ts';
import { range } from '../base/lists.ts';
import { EDIT_COSTS, followPrefix, restOf, startProgress } from './prefix.ts';

function distance(typed, words) {
  const { change, insert, omit } = EDIT_COSTS;
  let row = range(typed.length + 1).map((used) => used * insert);
  for (const word of words) {
    const next = [row[0] + omit];
    typed.forEach((own, at) =>
      next.push(Math.min(row[at] + (own === word ? 0 : change), row[at + 1] + omit, next[at] + insert)),
    );
    row = next;
  }
  return row[typed.length];
}

it('finds the best derivation and place to go on from, as brute force does', () => {
  forRandom(200, (random) => {
    const { forest, derivations } = randomForest(random);
    const typed = range(random.below(4)).map(() => pick(random, [99, ...pick(random, derivations).words]));
    const ways = derivations.flatMap(({ words, score }) =>
      range(words.length + 1).map((cut) => ({
        rest: words.slice(cut),
        score: score - distance(typed, words.slice(0, cut)),
      })),
    );
    const best = ways.reduce((most, { score }) => Math.max(most, score), -Infinity);
    const prefix = { length: typed.length, matches: (at, word) => typed[at] === word };
    const progress = followPrefix(forest, prefix, startProgress(prefix), Infinity);
    expect(progress.scores[typed.length]).toBeCloseTo(best, 9);
    expect(ways.filter(({ score }) => score > best - 1e-9).map(({ rest }) => rest)).toContainEqual(
      restOf(progress),
    );
  });
});
