import { expect, test } from 'vitest';
import { range } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { confidenceOf, fitConfidence, markRight, STANDARD_CONFIDENCE } from './confidence.ts';

test('a word is right only as often as the reference has it', () => {
  expect(markRight([1, 2, 1, 3, 1], [1, 3, 1])).toEqual([true, false, true, true, false]);
});

test('the fit finds the weights that made the data, also of features that go together', () => {
  const random = new Random(1);
  const truth = { bias: 0.5, share: 1, fluency: 0.3, noise: 0, guess: -1 };
  const evidence = range(20_000).map(() => {
    const share = random.next();
    const rare = random.next() < 0.2 ? { guess: 1 } : {};
    return { bias: 1, share, fluency: 4 * share - 8 * random.next(), noise: random.next(), ...rare };
  });
  const fitted = fitConfidence(
    evidence,
    evidence.map((one) => random.next() < confidenceOf(one, truth)),
  );
  const errors = evidence.map((one) => Math.abs(confidenceOf(one, fitted) - confidenceOf(one, truth)));
  expect(Math.max(...errors)).toBeLessThan(0.04);
});

test('a few words hardly move the standard weights', () => {
  const evidence = [0.9, 0.1].map((share) => ({ bias: 1, share }));
  const fitted = fitConfidence(evidence, [false, true]);
  expect(Math.abs(fitted.share - STANDARD_CONFIDENCE.share)).toBeLessThan(0.25);
});
