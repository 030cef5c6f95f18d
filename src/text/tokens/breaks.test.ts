import { expect, it } from 'vitest';
import { breakStrength } from './breaks.ts';
import { loadTokenizer } from './tokenizer.ts';

it.each([
  [
    'en',
    'Dr. Li paid 3.5, then left. Why?! Well; no',
    'Dr. Li paid 3.5 , | then left . || Why ? ! || Well ; | no',
  ],
  ['en', '"Go." (He went.) "Why?", I said', '“ Go . ” || ( He went . ) || “ Why ? ” , | I said'],
  ['de', '»Geh.« Er ging. »Komm!«, rief sie', '» Geh . « || Er ging . || » Komm ! « , | rief sie'],
  ['fr', '« Va. » Il part. «Viens !» Oui', '« Va . » || Il part . || « Viens ! » || Oui'],
  ['ja', '「猫。」犬、鳥。', '「 猫 。 」 || 犬 、 | 鳥 。 ||'],
  ['ar', 'نعم، لا؟ نعم', 'نعم ، | لا ؟ || نعم'],
  ['hi', 'हाँ। नहीं', 'हाँ । || नहीं'],
])('finds the breaks in %s %j', async (language, line, expected) => {
  const tokens = (await loadTokenizer({ language, pretokenized: false, case: 'keep' }))(line);
  const marked = tokens.map(({ text }, at) => `${text} ${'|'.repeat(breakStrength(tokens, at))}`.trim());
  expect(marked.join(' ')).toBe(expected);
});

it('keeps an escaped closing quote with its sentence', () => {
  const tokens = ['go', '.', '&quot;', 'he'].map((text) => ({ text }));
  expect(tokens.map((_, at) => breakStrength(tokens, at))).toEqual([0, 0, 2, 0]);
});
