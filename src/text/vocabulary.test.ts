import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FIRST_WORD, UNKNOWN, Vocabulary } from './vocabulary.ts';

it('reads the same when packed, and leaves stored fields alone when it grows', () => {
  const lists = fc.uniqueArray(fc.string({ unit: 'binary', minLength: 1 }), { maxLength: 100, size: 'max' });
  fc.assert(
    fc.property(lists, (words) => {
      const [old, added] = [words.slice(0, words.length >> 1), words.slice(words.length >> 1)];
      const first = new Vocabulary();
      for (const word of old) first.add(word);
      for (const fields of [first.fields(), first.packed()]) {
        const grown = new Vocabulary(fields);
        expect(words.map((word) => grown.add(word))).toEqual(words.map((_, at) => FIRST_WORD + at));
        expect(words.map((word) => grown.word(grown.id(word)))).toEqual(words);
        expect(words.map((word) => grown.initial(grown.id(word)))).toEqual(
          words.map((word) => word.charCodeAt(0)),
        );
        expect(added.filter((word) => new Vocabulary(fields).id(word) !== UNKNOWN)).toEqual([]);
      }
    }),
  );
});
