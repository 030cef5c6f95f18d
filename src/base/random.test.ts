import { expect, it } from 'vitest';
import { range, sum } from './lists.ts';
import { Random } from './random.ts';

const draws = (random) => range(20).map(() => random.next());

/** Pearson's statistic lies within four standard deviations of its mean. */
function expectUniform(outcomes, draw) {
  const counts = new Map();
  for (const outcome of range(200 * outcomes).map(draw)) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  expect(counts.size).toBe(outcomes);
  const statistic = sum([...counts.values()].map((count) => (count - 200) ** 2 / 200));
  expect(Math.abs(statistic - (outcomes - 1))).toBeLessThan(4 * Math.sqrt(2 * (outcomes - 1)));
}

it('repeats for the same seeds, and shares nothing between others', () => {
  expect(draws(new Random(1, 2))).toEqual(draws(new Random(1, 2)));
  const all = [[], [0], [1], [1, 0], [1, 2], [2, 1]].flatMap((seeds) => draws(new Random(...seeds)));
  expect(new Set(all).size).toBe(all.length);
});

it('is uniform along a stream and across neighbouring streams', () => {
  const random = new Random(1);
  expectUniform(100, () => `${random.below(10)} ${Math.floor(random.between(-5, 5))}`);
  expectUniform(100, (at) => `${new Random(1, 2 * at).below(10)} ${new Random(1, 2 * at + 1).below(10)}`);
});

it('shuffles into every order alike', () => {
  const random = new Random(2);
  expectUniform(24, () => `${random.shuffle(range(4))}`);
});
