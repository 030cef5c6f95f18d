import { beforeAll, expect, it } from 'vitest';
import { TINY_PAIRS, tinyModel } from '../../../test/support/tiny-model.ts';
import { Translator } from '../../index.ts';

// An invented language in which a final i only marks the plural, while a final ne or a leading in makes another word.
const SYLLABLES = ['ba', 'ce', 'du', 'fo', 'gi', 'lu', 'me', 'po'];
const STEMS = SYLLABLES.flatMap((one) => SYLLABLES.map((other) => `${one}${other}ett`)).slice(0, 40);
const gloss = (stem) => [...stem].reverse().join('');
const times = (count, pair) => Array(count).fill(pair);
const WORDS = [
  ...STEMS.flatMap((stem, at) => [
    ...times(at % 2 ? 12 : 3, [`${stem}a`, gloss(stem)]),
    [`${stem}i`, `${gloss(stem)}s`],
    [`${stem}ane`, `x${at}y`.replace(/\d/g, (digit) => 'abcdefghij'[digit])],
    [`in${stem}a`, `un${gloss(stem)}`],
  ]),
  ...times(12, ['valigetta', 'briefcase']),
  ['valigette', 'briefcases'],
  ['portale', 'portal'],
  ['portatile', 'portable'],
];
let folder, segmented;
beforeAll(async () => {
  const recipe = { extends: 'baseline', similarWords: true };
  folder = await tinyModel(recipe, { pairs: [...TINY_PAIRS, ...WORDS] });
  const diminutives = STEMS.map((stem) => [`${stem}alla`, `little ${gloss(stem)}`]);
  segmented = await tinyModel(
    { ...recipe, segmentation: { segmenters: [{ type: 'affixes' }] } },
    { pairs: [...TINY_PAIRS, ...WORDS, ...diminutives] },
  );
});

it('reads an unknown word as the commonest with its stem, and says so', async () => {
  const translation = (await Translator.load(folder)).explain('valigetti');
  expect(translation).toMatchObject({
    text: 'briefcase',
    unknown: ['valigetti'],
    phrases: [{ origin: 'similar' }],
  });
  expect(translation.confidence).toBeLessThan(0.25);
});

it.each(['con Valigetti', 'valigettissima', 'val', 'portal'])(
  'copies from "%s" a name, a remote word or a loan',
  async (line) => {
    expect((await Translator.load(folder)).translate(line)).toContain(line.split(' ').at(-1));
  },
);

it('gives way to a term or a correction, which leave the similar word as it was', async () => {
  const translator = await Translator.load(folder, { glossary: [{ source: 'portali', target: 'gates' }] });
  translator.learn({ source: 'valigetti', target: 'satchels' });
  expect(translator.translate('due valigetti e portali')).toMatch(/satchels.*gates/);
  expect(translator.translate('la valigetta')).toContain('briefcase');
});

it.each(['invaligetta', 'valigettane'])(
  'copies %s, since the corpus shows that way of guessing to fail',
  async (word) => {
    for (const model of [folder, segmented])
      expect((await Translator.load(model)).explain(word)).toMatchObject({ text: word, unknown: [word] });
  },
);

it('lists, whole, an unknown word that it has cut into known pieces', async () => {
  const { text, unknown } = (await Translator.load(segmented)).explain('valigettalla');
  expect(text).toContain('briefcase');
  expect(unknown).toEqual(['valigettalla']);
});

it('guesses at nothing where the corpus is too small to show a way to be right', async () => {
  const pairs = [...TINY_PAIRS, ...times(12, ['valigetta', 'briefcase'])];
  const model = await tinyModel({ extends: 'baseline', similarWords: true }, { pairs });
  expect((await Translator.load(model)).translate('valigetti')).toBe('valigetti');
});
