import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PackedLines } from './lines.ts';

it('holds any lines as an array does, across blocks', () => {
  const line = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('', ' ', '\ufeff', 'a\nb', '\ud800'));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 700, size: 'max' }), fc.nat(), (array, pick) => {
      const lines = new PackedLines(array.slice(0, 3), array.slice(3));
      const test = (text, index) => (text.length + index) % 3 === 0;
      expect([...lines]).toEqual(array);
      expect(lines.at(pick % (array.length || 1))).toBe(array[pick % (array.length || 1)]);
      expect([...lines.filter(test)]).toEqual(array.filter(test));
      expect(lines.findIndex(test)).toBe(array.findIndex(test));
      expect(lines.filledLength).toBe(array.findLastIndex((text) => text.trim()) + 1);
    }),
    { numRuns: 20 },
  );
});
