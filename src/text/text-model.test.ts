import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { hasShared, shared } from '../../test/support/files.ts';
import { pack, unpack } from '../base/packed.ts';
import { mergeForms } from './tokens/forms.ts';
import { learnText } from './learn.ts';
import { readForms } from './tokens/read-forms.ts';
import { TextModel } from './text-model.ts';

async function learn(language, lines, more = {}) {
  const settings = { language, pretokenized: false, case: 'truecase', ...more };
  const { model } = await learnText(settings, mergeForms([await readForms(settings, lines)]));
  return TextModel.load(unpack(pack(model)));
}

const read = (model, line) =>
  model
    .read(line)
    .map(({ text }) => text)
    .join(' ');
/** Known words go by id, and the rest are copied. */
const rewrite = (model, line) =>
  model.write(
    model.read(line).map((token) => model.vocabulary.id(token.text) || token),
    line,
  ).text;
const ids = (model, words) => words.split(' ').map((word) => model.vocabulary.id(word));
const write = (model, words, source = 'Source.') => model.write(ids(model, words), source).text;

const english = await learn('en', [
  'The cat saw the dog, and Tom saw us.',
  `"It isn't Tom's," the cat said.`,
  'We like Tom and the US, but it is a cat.',
  'So we paid $5 (or 10%) for a well-known dog - why?',
  `"Why?" the dog said. The cat left the U.S.`,
]);

describe('case', () => {
  it('reads first words in their usual form', () => {
    expect(read(english, 'The cat left. "The dog." Tom saw Zed')).toBe(
      'the cat left . “ the dog . ” Tom saw Zed',
    );
    expect(read(english, 'US cat')).toBe('US cat');
  });

  it('maps an unseen casing to the known one', () => {
    expect(read(english, 'THE CAT saw tom')).toBe('the cat saw Tom');
  });

  it('judges a word seen only first by the words that end like it', async () => {
    const model = await learn('it', [
      'Io parlerò a Rossini.',
      'Io canterò a Bellini.',
      'Mangerò.',
      'Puccini va.',
    ]);
    expect(read(model, 'Mangerò. Puccini')).toBe('mangerò . Puccini');
  });

  it('capitalises sentences, but not a fragment or the words after a quoted question', () => {
    expect(write(english, 'the cat left . “ why ? ” the dog said .')).toBe(
      'The cat left. "Why?" the dog said.',
    );
    expect(write(english, 'the cat', 'il gatto')).toBe('the cat');
    expect(write(english, 'the cat .', 'il gatto.')).toBe('The cat.');
    expect(write(english, 'the cat', '猫')).toBe('The cat');
  });

  it('adds no capitals that the corpus lacks', async () => {
    expect(write(await learn('en', ['the cat saw Tom.']), 'the cat .')).toBe('the cat.');
    expect(write(await learn('en', ['The cat’s.'], { case: 'lower' }), "the cat 's .")).toBe('the cat’s.');
  });

  it('learns abbreviations that are on no list', async () => {
    const model = await learn('de', ['Rot bzw. blau ist gut.', 'Gut bzw. rot ist blau.', 'Blau ist rot.']);
    expect(write(model, 'blau bzw. gut . rot .')).toBe('Blau bzw. gut. Rot.');
  });

  it('capitalises the Turkish i with its dot', async () => {
    expect(write(await learn('tr', ['Çok iyi.']), 'iyi .')).toBe('İyi.');
  });
});

describe('spacing and spelling', () => {
  it.each([
    ['fr', ['Il a dit : « l’eau ? »', 'Il paie 5 € ; qui ?'], 'Qui a dit : « il paie l’eau 5 € ? »'],
    ['de', ['Er sagt „ja“ und »nein« dazu.'], 'Er sagt „nein“ und »ja« dazu.'],
    ['sv', ['Han sa ”ja” och nej.'], 'Han sa ”nej” och ”ja”.'],
    ['es', ['Hola y adiós'], 'Hola, ¿y [adiós]? ¡$5 y 7%!'],
    ['ja', ['猫は（犬）が好き？', '私はNew Yorkが好き。'], '犬はNew York（猫）が好き？'],
    ['zh', ['你好，我們喜歡貓。', '他們喜歡狗嗎？'], '我們喜歡狗，他們喜歡貓嗎？'],
    ['th', ['ฉันดื่มน้ำ', 'แมวกินปลา'], 'แมวดื่มน้ำ'],
    ['ar', ['أنا في آخر ٣ أيام؟'], 'آخر ٣ أيام أنا؟'],
  ])('writes %s as its corpus does', async (language, corpus, line) => {
    expect(rewrite(await learn(language, corpus), line)).toBe(line);
  });

  it("writes the corpus's quotes and apostrophes, whichever were read", () => {
    expect(rewrite(english, '“Tom’s dog isn’t well-known” – we paid $10.')).toBe(
      `"Tom's dog isn't well-known" - we paid $10.`,
    );
  });

  it('gives an abbreviation and its sentence one full stop', () => {
    expect(write(english, 'we like the U.S. .')).toBe('We like the U.S.');
  });

  it('spells a word by the one before it where the corpus does', async () => {
    const model = await learn('ar', [...Array(3).fill('أعرف أن'), ...Array(2).fill('قال إن')]);
    expect(write(model, 'قال ان اعرف ان')).toBe('قال إن أعرف أن');
  });

  it('drops stray Arabic vowels', async () => {
    expect(write(await learn('ar', ['هو كَتَبَ لي شكراً']), 'كتب شكرا')).toBe('كتب شكراً');
  });

  it('writes one script for a mixed Chinese corpus', async () => {
    const corpus = ['我們喜歡貓。', '他们喜欢学习。', '我们说话。'];
    expect(rewrite(await learn('zh', corpus), '他們喜歡貓。')).toBe('他们喜欢猫。');
    expect(rewrite(await learn('zh-TW', corpus), '他们喜欢学习。')).toBe('他們喜歡學習。');
  });
});

describe('copies', () => {
  it('sets another script apart, keeps neighbours touching, and gives ranges', async () => {
    const source = '東京駅の１２';
    const [tokyo, station, , twelve] = (await learn('ja', [])).read(source);
    const { text, ranges } = english.write(
      [...ids(english, 'we saw'), tokyo, station, twelve, tokyo, ...ids(english, '.')],
      source,
    );
    expect(text).toBe('We saw 東京駅 12 東京.');
    expect(ranges.map(([start, end]) => text.slice(start, end))).toEqual([
      'We',
      'saw',
      '東京',
      '駅',
      '12',
      '東京',
      '.',
    ]);
  });

  it.each(['iPhone saw us.', 'www.example.org saw us.', 'We saw x+b=cﬁ.'])('keeps %j as it is', (line) => {
    expect(rewrite(english, line)).toBe(line);
  });
});

it('joins pretokenised words by single spaces, unchanged', async () => {
  const model = await learn('en', ['The cat , the Ｄog .'], { pretokenized: true });
  expect(rewrite(model, 'the  Ｄog\t, CAT U.S. .')).toBe('the Ｄog , CAT U.S. .');
});

describe.skipIf(!hasShared)('on Tatoeba', () => {
  it.each(['it', 'en'])('writes back nearly all unseen %s sentences exactly', async (language) => {
    const file = (name) => readFileSync(shared(`data/tatoeba-it-en/${name}`));
    const model = await learn(
      language,
      gunzipSync(file(`train.${language}.gz`))
        .toString()
        .split('\n'),
    );
    const dev = file(`dev.${language}`).toString().trimEnd().split('\n');
    expect(dev.filter((line) => rewrite(model, line) === line).length / dev.length).toBeGreaterThan(0.98);
  });
});

describe('speech-like settings', () => {
  const speech = { case: 'lower', punctuation: false, numbers: 'digits' };

  it('drops marks, but not clitics or symbols', async () => {
    const model = await learn('en', ['Hello.'], speech);
    expect(read(model, `"Well-known," (isn't it?) the boys' 5% & $2...`)).toBe(
      "well known is n't it the boys ' 5 % & $ 2",
    );
    expect(read(model, "Say 'hi' now")).toBe('say hi now');
  });

  it('finds sentences before it drops their marks', async () => {
    const model = await learn('en', ['Hello.'], speech);
    const sentences = model.readSentences('! Hi, Dr. Li. "Two?" Yes');
    expect(sentences.map((tokens) => tokens.map(({ text }) => text))).toEqual([
      ['hi', 'dr.', 'li'],
      ['2'],
      ['yes'],
    ]);
    expect(model.readSentences('?!')).toEqual([]);
  });

  it('copies number words as digits, and patent symbols in the new style', async () => {
    const source = await learn('it', ['Ciao.'], { numbers: 'digits', patentSymbols: true });
    const line = 'venticinque .mu.m';
    expect((await learn('en', ['Hello.'])).write(source.read(line), line).text).toBe('25 μm');
  });
});
