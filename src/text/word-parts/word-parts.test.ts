import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { Vocabulary } from '../vocabulary.ts';
import { learnWordParts, wordPartsSchema } from './learn.ts';
import { WordShapes } from './shapes.ts';
import { buildWords, WordCutter } from './word-parts.ts';

const random = new Random(1);
const invent = () =>
  range(3)
    .map(() => 'bdfghlmpstvz'[random.below(12)] + 'aeiou'[random.below(5)])
    .join('');
const STEMS = range(60).map(invent);
const AFFIXES = ['ku', 'nga', 'wa', 'yo', 'ezi'];

function learn(counted) {
  const words = new Vocabulary();
  const ids = counted.map(([word]) => words.add(word));
  const counts = new Int32Array(words.size);
  ids.forEach((id, at) => (counts[id] = counted[at][1]));
  return { words, ...learnWordParts(words, counts, wordPartsSchema.parse({})) };
}

test.each([
  ['prefixes', (stem, affix) => [`${affix} `, stem]],
  ['endings', (stem, affix) => [stem, ` ${affix}`]],
])('%s are found, and cut from forms that were never seen', (_, partsOf) => {
  const spell = (stem, affix) => partsOf(stem, affix).join('').replace(' ', '');
  const [common, unseen] = [spell(STEMS[0], AFFIXES[1]), [STEMS[1], AFFIXES[1]]];
  const forms = STEMS.flatMap((stem, at) =>
    AFFIXES.filter((_, nth) => nth !== at % 5).map((affix) => spell(stem, affix)),
  );
  const { words, vocabulary, fields, cuts } = learn(forms.map((form) => [form, form === common ? 40 : 1]));
  const cutter = new WordCutter(fields, vocabulary);
  expect(words.id(spell(...unseen))).toBe(0);
  expect(cutter.cut(spell(...unseen))).toEqual(partsOf(...unseen));
  expect([cutter.cut(common), cutter.cut('qqqqqqq'), cutter.cut('ku-1234')]).toEqual([
    [common],
    ['qqqqqqq'],
    ['ku-1234'],
  ]);
  // A model reads its own corpus as training did.
  for (const form of forms)
    expect(cutter.cut(form).map((part) => vocabulary.id(part))).toEqual(cuts[words.id(form)]);
});

test('words that share no parts are left whole, however rare they are', () => {
  expect(learn(range(300).map(() => [invent(), 1])).cuts).toBeUndefined();
});

test('an affix joins the letters beside it, and otherwise stands alone', () => {
  expect(buildWords(['ku ', 'baba', 'talo', ' ssa', 'nga ', undefined, ',', ' on'])).toEqual([
    { start: 0, end: 2, stem: 1, text: 'kubaba' },
    { start: 2, end: 4, stem: 2, text: 'talossa' },
    { start: 4, end: 5, stem: 4, text: 'nga' },
    { start: 5, end: 6, stem: 5 },
    { start: 6, end: 7, stem: 6 },
    { start: 7, end: 8, stem: 7, text: 'on' },
  ]);
});

test('nothing is broken just where each word is whole or a stem with one affix, read either way', () => {
  const vocabulary = new Vocabulary();
  const ids = Object.fromEntries(
    Object.entries({ o: ',', f: 'baba', b: 'hamb', p: 'ku ', s: ' ile' }).map(([kind, text]) => [
      kind,
      vocabulary.add(text),
    ]),
  );
  const shapes = new WordShapes(vocabulary, ids.b);
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...'offbps'), { maxLength: 6 }), (kinds) => {
      const isSound = /^(?:o|f|p[fb]|[fb]s)*$/.test(kinds.join(''));
      const parts = kinds.map((kind) => ids[kind]);
      expect(shapes.countBroken(parts) === 0).toBe(isSound);
      let [open, isBroken] = ['other', false];
      const backwards = [...parts.toReversed(), 0].some(
        (id) => (([open, isBroken] = shapes.after(open, id, true)), isBroken),
      );
      expect(!backwards).toBe(isSound);
    }),
    { numRuns: 500 },
  );
});
