import { expect, it } from 'vitest';
import { sequenceAt, sequenceCount } from '../../base/sequences.ts';
import { read } from '../../jobs/artifact.ts';
import { Stages } from '../../jobs/stages.ts';
import { TextModel } from '../../text/text-model.ts';
import { prepareText, viewText } from './text-stages.ts';

it.each([
  { case: 'truecase' },
  { case: 'lower' },
  { case: 'keep' },
  { case: 'truecase', punctuation: false },
])('gives every text as the model reads it (%j)', async (settings) => {
  const words = ['The', 'the', 'THE', 'Cat', 'cat', 'US', 'us', 'Hello', '.', '"', "isn't"];
  const long = Array.from(
    { length: 12_000 },
    (_, n) =>
      [1, 11, 121, 1331].map((step) => words[Math.floor(n / step) % words.length]).join(' ') + ` number${n}`,
  );
  const texts = [long, [], ['', 'Goodbye. ONLY here', ' ']];
  await Stages.temporary({ threads: 1 }, async (stages) => {
    const prepared = await prepareText(
      stages,
      'Text',
      { language: 'en', pretokenized: false, ...settings },
      texts,
    );
    const model = await TextModel.load(read(prepared.model));
    texts.forEach((lines, index) => {
      const sequences = read(prepared.texts[index]);
      expect(sequenceCount(sequences)).toBe(lines.length);
      // A sentence in capitals or title case is read in its plain form only when it is to be translated.
      const plain = lines
        .map((line, n) => ({ n, tokens: model.read(line) }))
        .filter(({ tokens }) => !tokens.some(({ style }) => style));
      expect(2 * plain.length).toBeGreaterThanOrEqual(lines.length);
      expect(plain.map(({ n }) => sequenceAt(sequences, n).join())).toEqual(
        plain.map(({ tokens }) => tokens.map(({ text }) => model.vocabulary.id(text)).join()),
      );
    });
  });
});

it.each([
  ['en', 'surface', 'Transistors transistors Transit Tran', [4, 5, 6, 7]],
  ['en', 'lower', 'Transistors transistors Transit Tran', [4, 4, 5, 6]],
  ['en', 'prefix', 'Transistors transistors Transit Tran', [4, 5, 4, 6]],
  ['ja', 'latin', '猫 ねこ ネコ Neko 犬', [4, 4, 4, 4, 5]],
])('numbers %s words densely in the %s view', async (language, view, line, ids) => {
  await Stages.temporary({ threads: 1 }, async (stages) => {
    const settings = { language, pretokenized: true, case: 'keep' };
    const { model, texts } = await prepareText(stages, 'Text', settings, [['', line]]);
    const { items, starts } = read(await viewText(stages, model, texts[0], view));
    expect([[...items], [...starts]]).toEqual([ids, [0, 0, ids.length]]);
  });
});
