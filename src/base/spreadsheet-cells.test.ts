import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guarded, unguarded } from './spreadsheet-cells.ts';

test('any text comes back, and starts no formula', () => {
  const texts = fc.string({ unit: fc.constantFrom(..."'' =+-@a\t\n\""), maxLength: 6 });
  fc.assert(
    fc.property(texts, (text) => {
      expect(unguarded(guarded(text))).toBe(text);
      expect(guarded(text)).not.toMatch(/^\s*[=+\-@]/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(["'=' is missing", "'--force' isn't known", "'Tis so", '-5%', 'a = b'])(
  '%s needs no guard, and has none',
  (text) => expect([guarded(text), unguarded(text)]).toEqual([text, text]),
);
