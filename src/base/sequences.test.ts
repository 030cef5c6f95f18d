import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hashRange, mix } from './hash.ts';
import { range } from './lists.ts';
import { SequenceIndex } from './sequence-index.ts';
import {
  concatSequences,
  selectSequences,
  sequenceAt,
  sequenceCount,
  sequenceLength,
  SequenceList,
  toSequences,
} from './sequences.ts';

const anyLists = fc.array(fc.array(fc.integer({ min: -1, max: 1 }), { maxLength: 3 }), {
  maxLength: 50,
  size: 'max',
});
const toArrays = (sequences) => range(sequenceCount(sequences)).map((at) => [...sequenceAt(sequences, at)]);

it('a growing list reads back what was added', () => {
  fc.assert(
    fc.property(anyLists, (lists) => {
      const list = new SequenceList();
      for (const one of lists) list.add(one);
      expect(lists.map((_, index) => [...list.at(index)])).toEqual(lists);
      expect(lists.map((_, index) => list.lengthOf(index))).toEqual(lists.map(({ length }) => length));
    }),
  );
});

it('stores, selects and joins sequences', () => {
  fc.assert(
    fc.property(anyLists, anyLists, (lists, others) => {
      const sequences = toSequences(lists);
      expect(lists.map((_, at) => sequenceLength(sequences, at))).toEqual(lists.map(({ length }) => length));
      expect(toArrays(selectSequences(sequences, range(lists.length).reverse()))).toEqual(lists.toReversed());
      expect(toArrays(concatSequences([sequences, toSequences(others)]))).toEqual([...lists, ...others]);
    }),
  );
});

it('numbers distinct sequences in order', () => {
  const index = new SequenceIndex();
  fc.assert(
    fc.property(anyLists, (lists) => {
      index.clear();
      const keys = [...new Set(lists.map(String))];
      const ids = lists.map((list) => index.add(Int32Array.of(7, ...list, 7), 1, list.length + 1));
      expect(ids).toEqual(lists.map((list) => keys.indexOf(`${list}`)));
      expect(toArrays(index.sequences.view()).map(String)).toEqual(keys);
    }),
  );
});

it('tells apart sequences that have the same hash', () => {
  // Each second item cancels what the first did to the hash.
  const clashing = [1, 2, 3].map((first) => Int32Array.of(first, Math.imul(mix(1, first), 0x9e3779b1)));
  expect(new Set(clashing.map((items) => hashRange(items, 0, 2))).size).toBe(1);
  const index = new SequenceIndex();
  expect([...clashing, ...clashing].map((items) => index.add(items, 0, 2))).toEqual([0, 1, 2, 0, 1, 2]);
});
