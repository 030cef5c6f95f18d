import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FloatList, groupByKey, IntList, range, shardRanges, topIndices } from './lists.ts';

const anyKeys = fc.array(fc.nat(5), { maxLength: 70, size: 'max' });

it('keeps the items of a list as it grows', () => {
  fc.assert(
    fc.property(anyKeys, anyKeys, (pushed, appended) => {
      const [ints, floats] = [new IntList(), new FloatList()];
      for (const value of pushed) {
        ints.push(value);
        floats.push(value / 3);
      }
      ints.append([9, ...appended, 9], 1, appended.length + 1);
      expect([...ints.view()]).toEqual([...pushed, ...appended]);
      expect([...floats.view()]).toEqual(pushed.map((value) => value / 3));
    }),
  );
});

it('groups items stably by key', () => {
  fc.assert(
    fc.property(anyKeys, (keys) => {
      const { starts, order } = groupByKey(Int32Array.from(keys), 6);
      const groups = range(6).map((key) => [...order.subarray(starts[key], starts[key + 1])]);
      expect(groups).toEqual(range(6).map((key) => range(keys.length).filter((item) => keys[item] === key)));
    }),
  );
});

it('cuts items into as few near-equal shards as fit', () => {
  fc.assert(
    fc.property(fc.nat(200), fc.integer({ min: 1, max: 50 }), (count, size) => {
      const shards = shardRanges(count, size).map(({ start, end }) => range(end).slice(start));
      const sizes = shards.map(({ length }) => length);
      expect(shards.flat()).toEqual(range(count));
      expect((shards.length - 1) * size).toBeLessThan(Math.max(1, count));
      expect(Math.max(...sizes)).toBeLessThanOrEqual(Math.min(size, Math.min(...sizes) + 1));
    }),
  );
});

it('finds the highest scores as a stable sort does', () => {
  fc.assert(
    fc.property(anyKeys, fc.nat(80), (keys, count) => {
      const sorted = range(keys.length).sort((a, b) => keys[b] - keys[a]);
      expect(topIndices(Float64Array.from(keys, Math.log), count)).toEqual(sorted.slice(0, count));
    }),
  );
});
