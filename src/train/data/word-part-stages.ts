import { countWords, sequenceAt, sequenceCount, SequenceList, type Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import type { TextModelFields } from '../../text/text-model.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import { learnWordParts, type WordPartSettings } from '../../text/word-parts/learn.ts';

interface ReadText {
  model: Artifact<TextModelFields>;
  texts: Artifact<Sequences>[];
}

function cutText(text: Sequences, cuts: number[][]): Sequences {
  const cut = new SequenceList();
  for (let line = 0; line < sequenceCount(text); line++) {
    for (const word of sequenceAt(text, line)) for (const part of cuts[word]) cut.items.push(part);
    cut.close();
  }
  return cut.view();
}

export const cutRareWords = defineTask(
  import.meta.url,
  'cutRareWords',
  (args: ReadText & { corpus: Artifact<Sequences>; settings: WordPartSettings }) => {
    const model = read(args.model);
    const learnt = learnWordParts(new Vocabulary(model), countWords(read(args.corpus).items), args.settings);
    const outputs: { verdict: { isCut: boolean }; [name: string]: object } = { verdict: { isCut: !!learnt } };
    if (!learnt) return outputs;
    outputs.model = { ...model, ...learnt.vocabulary.packed(), ...learnt.fields };
    args.texts.forEach((text, nth) => (outputs[`text${nth}`] = cutText(read(text), learnt.cuts)));
    return outputs;
  },
);

/** The same model and texts, with rare words as stems and affixes if `corpus`, one of the texts, calls for that. */
export async function inWordParts(
  stages: Stages,
  whole: ReadText,
  corpus: Artifact<Sequences>,
  settings: WordPartSettings,
): Promise<ReadText> {
  const { verdict, ...outputs } = await stages.run(cutRareWords, { ...whole, corpus, settings });
  if (!read(verdict).isCut) return whole;
  stages.note('The translations have many word forms, so rare ones are built from stems and affixes');
  return {
    model: outputs.model as Artifact<TextModelFields>,
    texts: whole.texts.map((_, nth) => outputs[`text${nth}`] as Artifact<Sequences>),
  };
}
