import { beforeAll, expect, it } from 'vitest';
import { TINY_PAIRS, tinyModel } from '../../../test/support/tiny-model.ts';
import { Translator } from '../../index.ts';

const WORDS = [
  ['valigetta', 'briefcase'],
  ['valigetta', 'briefcase'],
  ['valigette', 'briefcases'],
  ['portale', 'portal'],
];
let folder;
beforeAll(async () => {
  folder = await tinyModel(
    { extends: 'baseline', similarWords: true },
    { pairs: [...TINY_PAIRS, ...WORDS, ['portatile', 'portable']] },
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
