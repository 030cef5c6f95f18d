import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kernelsWithRoom } from '../base/kernels.ts';
import { range, sum } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { Matrix } from './matrix.ts';
import { multiply, packPanels } from './products.ts';

const { kernels, floats } = kernelsWithRoom(20_000);

/** Small whole numbers, whose sums are exact in any order. */
function scramble(seed) {
  const random = new Random(seed);
  floats.set(range(2000).map(() => random.below(9) - 4));
  return floats.slice(0, 2000);
}

const valuesOf = (matrix) =>
  range(matrix.rows).map((row) => [...floats.subarray(matrix.row(row), matrix.row(row) + matrix.columns)]);
const vectorsOf = (matrix, along) =>
  along === 'rows'
    ? valuesOf(matrix)
    : range(matrix.columns).map((at) => valuesOf(matrix).map((row) => row[at]));

function product(into, [a, aAlong], [b, bAlong], bias) {
  let next = 8000;
  const take = (length) => (next += length) - length;
  multiply(kernels, into, packPanels(kernels, a, aAlong, take), packPanels(kernels, b, bAlong, take), bias);
}

test('the matrix product is within 0.1% of the lengths of its vectors, and touches nothing else', () => {
  const along = fc.constantFrom('rows', 'columns');
  const size = fc.integer({ min: 1, max: 17 });
  fc.assert(
    fc.property(size, size, along, along, fc.boolean(), (someRows, someDepth, aAlong, bAlong, hasBias) => {
      const inEights = (count) => 8 * Math.ceil(count / 8);
      const rows = aAlong === 'columns' ? inEights(someRows) : someRows;
      const depth = [aAlong, bAlong].includes('rows') ? inEights(someDepth) : someDepth;
      const factor = (start, count, way) =>
        way === 'rows'
          ? new Matrix(start, count, depth, depth + 4, 0)
          : new Matrix(start, depth, count, count + 4, 0);
      const before = scramble(rows * depth);
      const [c, a, b] = [new Matrix(0, rows, 16, 20, 0), factor(600, rows, aAlong), factor(1400, 16, bAlong)];
      const bias = hasBias ? new Matrix(1950, 1, 16, 16, 0) : undefined;
      product(c, [a, aAlong], [b, bAlong], bias);
      const columns = vectorsOf(b, bAlong);
      vectorsOf(a, aAlong).forEach((left, row) =>
        columns.forEach((right, column) => {
          const at = c.row(row) + column;
          const exact =
            before[bias ? bias.start + column : at] + sum(left.map((value, k) => value * right[k]));
          expect(Math.abs(floats[at] - exact)).toBeLessThanOrEqual(
            0.001 * Math.hypot(...left) * Math.hypot(...right) + 1e-6,
          );
          floats[at] = before[at];
        }),
      );
      expect(floats.slice(0, 2000)).toEqual(before);
    }),
    { numRuns: 40 },
  );
});

test.each([1e-9, 1, 1e9])('no sum overflows, even of equal vectors of %d', (value) => {
  floats.fill(0, 0, 64).fill(value, 64, 64 + 8 * 900);
  const same = [new Matrix(64, 900, 8, 8, 0), 'columns'];
  product(new Matrix(0, 8, 8, 8, 0), same, same);
  expect(floats[63] / (900 * value ** 2)).toBeCloseTo(1, 2);
});

test.each(range(4))('sumRows and addToRows equal their definitions for %d rows', (count) => {
  const expected = scramble(count);
  for (const row of range(count)) {
    for (const at of range(32)) {
      expected[at] += floats[40 + row] * floats[100 + 36 * row + at];
      expected[400 + 36 * row + at] += floats[40 + row] * floats[50 + at];
    }
  }
  kernels.sumRows(0, 40, 100, 36, count, 32);
  kernels.addToRows(50, 40, 400, 36, count, 32);
  expect(floats.slice(0, 2000)).toEqual(expected);
});

test.each(range(10))('dotRows equals its definition for %d rows', (count) => {
  const expected = scramble(count);
  for (const row of range(count))
    expected[row] = sum(range(8).map((at) => floats[20 + at] * floats[40 + 12 * row + at]));
  kernels.dotRows(0, 20, 40, 12, count, 8);
  expect(floats.slice(0, 2000)).toEqual(expected);
});

test('softmax equals its definition to five digits, even at the very end of the memory', () => {
  const score = fc.integer({ min: -25_000, max: 25_000 }).map((whole) => Math.fround(whole / 1000));
  fc.assert(
    fc.property(fc.array(score, { minLength: 1, maxLength: 40 }), (scores) => {
      const start = floats.length - 4 * Math.ceil(scores.length / 4);
      floats.set(scores, start);
      kernels.softmax(start, scores.length);
      const powers = scores.map((each) => Math.exp(Math.max(-30, each - Math.max(...scores))));
      powers.forEach((power, at) => expect((floats[start + at] * sum(powers)) / power).toBeCloseTo(1, 4));
    }),
  );
});
