import { range } from '../../base/lists.ts';
import { sequenceAt, sequenceCount, SequenceList, type Sequences } from '../../base/sequences.ts';
import { readBuckwalter } from '../../formats/arabic/buckwalter.ts';
import { readGoldSegmentation } from '../../formats/arabic/gold-segmentation.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import type { GoldWord } from '../../text/segmenters/arabic/clitics.ts';
import type { DictionaryFields } from '../../text/segmenters/arabic/dictionary.ts';
import { Counts } from '../../text/segmenters/counts.ts';
import {
  learnSegmenter,
  loadSegmenter,
  type SegmenterFields,
  type SegmenterSettings,
} from '../../text/segmenters/index.ts';
import { indexStems } from '../../text/segmenters/similar-words.ts';
import type { TextModelFields } from '../../text/text-model.ts';
import { Vocabulary, type VocabularyFields } from '../../text/vocabulary.ts';

interface Text {
  model: Artifact<TextModelFields>;
  text: Artifact<Sequences>;
}

interface Files {
  dictionary?: Artifact<DictionaryFields>;
  gold?: Artifact<{ words: GoldWord[] }>[];
}

function countWords(words: Vocabulary, text: Sequences): Float64Array {
  const counts = new Float64Array(words.size);
  for (const word of text.items) counts[word]++;
  return counts;
}

export const findStems = defineTask(import.meta.url, 'findStems', ({ model, text }: Text) => {
  const words = new Vocabulary(read(model));
  return { stems: indexStems(words, countWords(words, read(text))) };
});

export const trainSegmenter = defineTask(
  import.meta.url,
  'trainSegmenter',
  ({ type, model, text, dictionary, gold }: SegmenterFields & Text & Files) => {
    const words = new Vocabulary(read(model));
    return {
      segmenter: learnSegmenter(type, {
        corpus: new Counts({ ...words.fields(), counts: countWords(words, read(text)) }),
        language: read(model).settings.language,
        dictionary: dictionary && read(dictionary),
        gold: gold?.flatMap((file) => read(file).words),
      }),
    };
  },
);

export const applySegmenters = defineTask(
  import.meta.url,
  'applySegmenters',
  (args: Text & { segmenters: Artifact<SegmenterFields>[] }) => {
    const vocabulary = new Vocabulary(read(args.model)).copy();
    const text = read(args.text);
    const counts = countWords(vocabulary, text);
    const texts: Record<`text${number}`, Sequences> = {};
    args.segmenters.forEach((fields, index) => {
      const segmenter = loadSegmenter(read(fields));
      const splits = new SequenceList();
      counts.forEach((count, word) => {
        splits.add(
          count > 0 ? segmenter.split(vocabulary.word(word)).map((piece) => vocabulary.add(piece.text)) : [],
        );
      });
      const { items, starts } = splits.view();
      const lines = new SequenceList();
      for (let line = 0; line < sequenceCount(text); line++) {
        for (const word of sequenceAt(text, line)) lines.items.append(items, starts[word], starts[word + 1]);
        lines.close();
      }
      texts[`text${index}`] = lines.view();
    });
    const outputs: { vocabulary: VocabularyFields; [text: `text${number}`]: Sequences } = {
      vocabulary: vocabulary.packed(),
      ...texts,
    };
    return outputs;
  },
);

/** Stores what the files hold, so that the keys of later stages follow content and not paths. */
async function putFiles(stages: Stages, { dictionaries, gold }: SegmenterSettings): Promise<Files> {
  const files: Files = {};
  if (dictionaries) files.dictionary = stages.put('dictionary', await readBuckwalter(dictionaries));
  for (const path of gold ?? [])
    (files.gold ??= []).push(stages.put('gold', { words: await readGoldSegmentation(path) }));
  return files;
}

/**
 * Learns each segmenter from `text`, and gives the text under each. One vocabulary holds the pieces of all:
 * it is the model's, grown, so whole words keep their ids.
 */
export async function segmentText(
  stages: Stages,
  settings: readonly SegmenterSettings[],
  model: Artifact<TextModelFields>,
  text: Artifact<Sequences>,
): Promise<{
  segmenters: Artifact<SegmenterFields>[];
  vocabulary: Artifact<VocabularyFields>;
  texts: Artifact<Sequences>[];
}> {
  const jobs: (SegmenterFields & Text & Files)[] = [];
  for (const one of settings) jobs.push({ type: one.type, model, text, ...(await putFiles(stages, one)) });
  return stages.stage('Segmenting words', jobs.length + 1, async (stage) => {
    const segmenters = (await stage.map(trainSegmenter, jobs)).map(({ segmenter }) => segmenter);
    const outputs = await stage.run(applySegmenters, { model, text, segmenters });
    return {
      segmenters,
      vocabulary: outputs.vocabulary,
      texts: range(jobs.length).map((index) => outputs[`text${index}`]),
    };
  });
}
