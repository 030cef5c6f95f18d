import { expect, test } from 'vitest';
import { alignmentErrorRate } from './aer.ts';

const links = (text) => text.split(' ').map((link) => link.split('-').map(Number));

test('possible links help precision, and only sure ones count for recall', () => {
  const gold = [
    { sure: links('0-0 1-1'), possible: links('0-0 2-1') },
    { sure: links('0-1'), possible: [] },
  ];
  const score = alignmentErrorRate([links('0-0 0-0 2-1 2-2'), links('0-1'), links('5-5')], gold);
  expect(score.precision).toBe(75);
  expect(score.recall).toBeCloseTo(200 / 3);
  expect(score.aer).toBeCloseTo(100 * (1 - (2 + 3) / (4 + 3)));
});

test('no links give numbers, not NaN', () => {
  expect(alignmentErrorRate([[]], [{ sure: links('0-0'), possible: [] }])).toEqual({
    aer: 100,
    precision: 100,
    recall: 0,
  });
  expect(alignmentErrorRate([[]], [{ sure: [], possible: [] }]).aer).toBe(0);
});

test('fewer alignments than gold pairs are refused', () => {
  expect(() => alignmentErrorRate([], [{ sure: [], possible: [] }])).toThrow(/1 gold.*only 0/);
});
