import { expect, it } from 'vitest';
import { forRandom, pick } from '../../../test/support/random-models.ts';
import { tinyModel } from '../../../test/support/tiny-model.ts';
import { range } from '../../base/lists.ts';
import { Translator } from '../../index.ts';
import { learnTransliterator, Transliterator } from './transliterator.ts';

const LETTERS = { б: 'b', ш: 'sh', д: 'd', л: 'l', м: 'm', ч: 'ch', а: 'a', и: 'i', у: 'u', я: 'ya' };
const spell = (word) =>
  word.replace(/./g, (letter) => LETTERS[letter]).replace(/./, (first) => first.toUpperCase());
const name = (random) =>
  range(3)
    .map(() => pick(random, [...'бшдлмч']) + pick(random, [...'аиуя']))
    .join('');
const names = (random, count) => range(count).map(() => name(random));

const anyLetters = (random) => range(6).map(() => pick(random, [...'abcdefghijklmnopqrstuvwxyz']));

// Unrelated words are modelled letter by letter, so those built of the same syllables partly pass for related.
it.each([
  ['any letters', (random) => anyLetters(random).join(''), 47],
  ['the same syllables', (random) => spell(name(random)), 30],
])('learns to spell among unrelated pairs of %s', (_, other, least) => {
  forRandom(3, (random) => {
    const unrelated = names(random, 300).map((word) => [word, other(random)]);
    const pairs = [...unrelated, ...names(random, 200).map((word) => [word, spell(word)])];
    const model = new Transliterator(learnTransliterator(pairs, 3));
    const right = names(random, 50).filter((word) => model.transliterate(word, () => false) === spell(word));
    expect(right.length).toBeGreaterThan(least);
    expect(model.transliterate('latin', () => false)).toBeUndefined();
  });
});

it('spells nothing if both sides have one script', () => {
  const model = new Transliterator(learnTransliterator([['casa', 'case']], 3));
  expect(model.transliterate('casa', () => false)).toBeUndefined();
});

it('spells the unknown words of a translation, where the recipe asks', async () => {
  const pairs = [];
  forRandom(1, (random) =>
    pairs.push(...names(random, 200).map((word) => [`это ${word}`, `see ${spell(word)}`])),
  );
  const folder = await tinyModel({ extends: 'baseline', transliteration: {} }, { pairs, from: 'ru' });
  const { text, unknown, phrases } = (await Translator.load(folder)).explain('это шабалума');
  expect([text, unknown, phrases.at(-1).origin]).toEqual(['see Shabaluma', ['шабалума'], 'transliteration']);
});
