import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sequenceAt } from '../base/sequences.ts';
import { cutWords } from './subwords.ts';

const word = fc.string({ unit: fc.constantFrom('a', 'b', 'ü', '𠮷'), minLength: 1, maxLength: 7 });
const corpus = fc.uniqueArray(fc.tuple(word, fc.integer({ min: 1, max: 9 })), {
  selector: ([text]) => text,
  maxLength: 30,
});

test('words keep apart, and no two neighbours that are common enough stay unjoined', () => {
  fc.assert(
    fc.property(corpus, fc.integer({ min: 1, max: 12 }), (entries, least) => {
      const cut = cutWords(
        entries.map(([text]) => text),
        entries.map(([, count]) => count),
        least,
      );
      const spellings = entries.map((_, at) => [...sequenceAt(cut, at)]);
      expect(new Set(spellings.map(String)).size).toBe(entries.length);
      const seen = new Map();
      spellings.forEach((pieces, at) => {
        for (let next = 1; next < pieces.length; next++) {
          const pair = String(pieces.slice(next - 1, next + 1));
          seen.set(pair, (seen.get(pair) ?? 0) + entries[at][1]);
        }
      });
      expect([...seen.values()].filter((count) => count >= least)).toEqual([]);
    }),
  );
});

test('rare words share a common stem and a common ending', () => {
  const cut = cutWords(['walk', 'jump', 'ring', 'sing', 'walking', 'jumping'], [5, 5, 2, 2, 1, 1], 5);
  const [walk, jump, , , walking, jumping] = [0, 1, 2, 3, 4, 5].map((at) => [...sequenceAt(cut, at)]);
  expect([walking, jumping]).toEqual([
    [...walk, walking[1]],
    [...jump, walking[1]],
  ]);
});
