import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { sequenceAt, sequenceCount } from '../../base/sequences.ts';
import { read } from '../../jobs/artifact.ts';
import { Stages } from '../../jobs/stages.ts';
import { loadSegmenter } from '../../text/segmenters/index.ts';
import { TextModel } from '../../text/text-model.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import { segmentText } from './segmenter-stages.ts';
import { prepareText } from './text-stages.ts';

const LINES = ['الكتاب في البيت.', '', 'وكتابه عليه Tom 中文', 'بيت وكتاب'];
const prepare = (stages) =>
  prepareText(stages, 'Text', { language: 'ar', pretokenized: false, case: 'keep' }, [LINES]);

it('gives the text as each stored segmenter splits it, in one vocabulary', () =>
  Stages.temporary({ threads: 1 }, async (stages) => {
    const prepared = await prepare(stages);
    const settings = ['words', 'characters', 'buckwalter', 'asvm'].map((type) => ({ type }));
    const { segmenters, vocabulary, texts } = await segmentText(
      stages,
      settings,
      prepared.model,
      prepared.texts[0],
    );
    const model = await TextModel.load(read(prepared.model));
    const pieces = new Vocabulary(read(vocabulary));
    expect(read(texts[0])).toEqual(read(prepared.texts[0]));
    expect(pieces.size).toBeGreaterThan(model.vocabulary.size);
    segmenters.forEach((fields, index) => {
      const [segmenter, text] = [loadSegmenter(read(fields)), read(texts[index])];
      expect(sequenceCount(text)).toBe(LINES.length);
      expect(LINES.map((_, line) => Array.from(sequenceAt(text, line), (id) => pieces.word(id)))).toEqual(
        LINES.map((line) =>
          model.read(line).flatMap((token) => segmenter.split(token.text).map((piece) => piece.text)),
        ),
      );
    });
  }));

it('keys a segmenter by what its files hold', () =>
  Stages.temporary({ threads: 1 }, async (stages) => {
    const { model, texts } = await prepare(stages);
    const path = scratch({ a: 'و+كتاب', b: 'و+كتاب' });
    const key = async (name) =>
      (await segmentText(stages, [{ type: 'asvm', gold: [path(name)] }], model, texts[0])).segmenters[0]
        .artifact;
    const first = await key('a');
    expect(await key('b')).toBe(first);
    writeFileSync(path('a'), 'كتاب+ه');
    expect(await key('a')).not.toBe(first);
  }));
