import { expect, it } from 'vitest';
import { forRandom } from '../../../test/support/random-models.ts';
import { range } from '../../base/lists.ts';
import { SMOOTHINGS } from './smoothing.ts';

const sides = { givenCount: 20, givenPartners: 4, predictedPartners: 7 };
const seen = (count) => ({ count, occurrences: count, ...sides });

it('gives relative frequencies, and Witten-Bell’s', () => {
  expect(SMOOTHINGS.none()(seen(3))).toBe(3 / 20);
  expect(SMOOTHINGS['witten-bell']()(seen(3))).toBe(3 / (20 + 4));
});

it('follows Kneser and Ney, with Chen and Goodman’s discounts', () => {
  const smooth = SMOOTHINGS['kneser-ney'](Float64Array.of(0, 100, 40, 20, 10, 30));
  const y = 100 / (100 + 2 * 40);
  const discounts = [1 - (2 * y * 40) / 100, 2 - (3 * y * 20) / 40, 3 - (4 * y * 10) / 20];
  for (const count of [1, 2, 3, 9]) {
    const discount = discounts[Math.min(count, 3) - 1];
    expect(smooth(seen(count))).toBeCloseTo((count - discount + (discount * 4 * 7) / 200) / 20, 12);
  }
});

it('gives a probability, however few and fractional the counts', () => {
  forRandom(300, (random) => {
    const occurrences = 1 + random.below(5);
    const countOfCounts = Float64Array.from(
      range(6),
      (times) => (times && random.below(3)) + Number(times === occurrences),
    );
    const count = occurrences * random.between(0.01, 2);
    const evidence = {
      count,
      occurrences,
      givenCount: count + random.below(3),
      givenPartners: 1 + random.below(3),
      predictedPartners: 1,
    };
    for (const smoothing of Object.values(SMOOTHINGS)) {
      expect(smoothing(countOfCounts)(evidence)).toBeGreaterThan(0);
      expect(smoothing(countOfCounts)(evidence)).toBeLessThanOrEqual(1);
    }
  });
});
