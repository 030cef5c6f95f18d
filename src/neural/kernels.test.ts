import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kernelsWithRoom } from '../base/kernels.ts';
import { range, sum } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { addProduct, Matrix } from './matrix.ts';

const { kernels, floats } = kernelsWithRoom(1);

/** Small whole numbers, whose sums are exact in any order. */
function scramble(seed) {
  const random = new Random(seed);
  floats.set(range(1000).map(() => random.below(9) - 4));
  return floats.slice(0, 1000);
}

test('the matrix product equals its definition, with either factor order in memory', () => {
  const size = fc.integer({ min: 1, max: 9 });
  fc.assert(
    fc.property(size, fc.constantFrom(8, 24, 32), size, fc.boolean(), (rows, columns, depth, transposed) => {
      const expected = scramble(rows * depth);
      const c = new Matrix(0, rows, columns, columns + 4, 0);
      const a = transposed ? new Matrix(400, depth, rows, rows, 0) : new Matrix(400, rows, depth, depth, 0);
      const b = new Matrix(600, depth, columns, columns, 0);
      const ofA = (row, k) => floats[transposed ? a.row(k) + row : a.row(row) + k];
      for (const row of range(rows)) {
        for (const column of range(columns))
          expected[c.row(row) + column] += sum(
            range(depth).map((k) => ofA(row, k) * floats[b.row(k) + column]),
          );
      }
      addProduct(kernels, c, a, b, transposed ? 'transpose-a' : undefined);
      expect(floats.slice(0, 1000)).toEqual(expected);
    }),
  );
});

test.each(range(10))('dotRows equals its definition for %d rows', (count) => {
  const expected = scramble(count);
  for (const row of range(count))
    expected[row] = sum(range(8).map((at) => floats[20 + at] * floats[40 + 12 * row + at]));
  kernels.dotRows(0, 20, 40, 12, count, 8);
  expect(floats.slice(0, 1000)).toEqual(expected);
});

test('softmax equals its definition bit for bit, even at the very end of the memory', () => {
  const score = fc.integer({ min: -25_000, max: 25_000 }).map((whole) => Math.fround(whole / 1000));
  fc.assert(
    fc.property(fc.array(score, { minLength: 1, maxLength: 40 }), (scores) => {
      const start = floats.length - scores.length;
      floats.set(scores, start);
      kernels.softmax(start, scores.length);
      const powers = scores.map((each) => Math.exp(Math.max(-30, each - Math.max(...scores))));
      expect(floats.slice(start)).toEqual(
        Float32Array.from(powers, (power) => Math.fround(power) / sum(powers)),
      );
    }),
  );
});
