import { expect, it } from 'vitest';
import { sequenceAt, sequenceCount } from '../base/sequences.ts';
import { read } from '../jobs/artifact.ts';
import { Stages } from '../jobs/stages.ts';
import { TextModel } from '../text/text-model.ts';
import { prepareText } from './text-stages.ts';

it.each(['truecase', 'lower', 'keep'])('gives every text as the model reads it (%s)', async (letterCase) => {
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
      { language: 'en', pretokenized: false, case: letterCase },
      texts,
    );
    const model = await TextModel.load(read(prepared.model));
    texts.forEach((lines, index) => {
      const sequences = read(prepared.texts[index]);
      expect(sequenceCount(sequences)).toBe(lines.length);
      expect(lines.map((_, n) => sequenceAt(sequences, n).join())).toEqual(
        lines.map((line) =>
          model
            .read(line)
            .map(({ text }) => model.vocabulary.id(text))
            .join(),
        ),
      );
    });
  });
});
