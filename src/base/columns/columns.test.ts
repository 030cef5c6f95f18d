import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../lists.ts';
import { pack, unpack } from '../packed.ts';
import { Random } from '../random.ts';
import { codeFloats, codeProbabilities, FloatColumn } from './floats.ts';
import { IntColumn, packInts } from './ints.ts';

const stored = (column) => unpack(pack({ column })).column;

it('gives back integers of every width and sign', () => {
  const lists = fc.array(fc.integer(), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(lists, fc.nat(31), fc.nat(1000), fc.nat(70), (values, shift, offset, step) => {
      const plain = Int32Array.from(
        values,
        (value, at) => (at % step === 0 ? value >>> 1 : value >> shift) + offset,
      );
      expect(new IntColumn(stored(packInts(plain))).slice()).toEqual(plain);
      expect(new IntColumn(plain).slice()).toEqual(plain);
    }),
  );
});

it('finds a value among rising ones, in the range alone', () => {
  const values = range(200).map((at) => 3 * at);
  const column = new IntColumn(packInts(values));
  for (const value of range(610))
    expect(column.find(value, 10, 150)).toBe(value >= 30 && value < 450 ? values.indexOf(value) : -1);
});

it('takes few bits for large numbers that lie close, and for small ones among a few large', () => {
  expect(packInts(range(6400).map((at) => (at % 20 === 0 ? 1e9 : at % 4))).byteLength).toBeLessThan(6400);
  expect(packInts(range(6400).map((at) => 1e9 + at)).byteLength).toBeLessThan(6400);
});

it('rounds each place of a row on a scale of its own, and keeps a far outlier apart', () => {
  const random = new Random(1);
  const values = new Float32Array(20_000).map((_, at) => (at % 2 === 0 ? -1 : -100) * random.next());
  values[0] = -5;
  const coded = stored(codeFloats(values, 6, 2));
  const read = new FloatColumn(coded).slice();
  expect(values.findIndex((value, at) => Math.abs(value - read[at]) > (at % 2 === 0 ? 0.03 : 1.5))).toBe(-1);
  expect(coded.byteLength).toBeLessThan(values.byteLength / 4);
});

it('rounds small probabilities as finely as large ones, and leaves equal numbers alone', () => {
  const values = Float32Array.from(range(1000), (at) => 0.99 ** at);
  const read = new FloatColumn(codeProbabilities(values, 6)).slice();
  expect(values.findIndex((value, at) => Math.abs(read[at] / value - 1) > 0.1)).toBe(-1);
  expect([...new FloatColumn(codeFloats(Float32Array.of(-2, -2), 4)).slice()]).toEqual([-2, -2]);
});
