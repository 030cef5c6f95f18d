import { buffersOf, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { habitsOf } from '../../model/model.ts';
import { hasPart, partOf, pickParts } from '../../model/parts.ts';
import { TextModel } from '../../text/text-model.ts';
import { InputReader, type InputSettings } from '../../translate/input/reader.ts';
import { learnMeaningPart, MEANING_PARTS, MEANING_SAMPLE } from '../../translate/meaning/model-meaning.ts';

export const studyMeaning = defineTask(
  import.meta.url,
  'studyMeaning',
  async ({ files, ...settings }: InputSettings & { files: ModelArtifacts }) => {
    const buffers = buffersOf(files);
    const reader = await InputReader.load(buffers, settings, habitsOf(buffers));
    const target = await TextModel.load(partOf(buffers, 'target'));
    return { meaning: learnMeaningPart(buffers, reader, target, MEANING_SAMPLE.training) };
  },
);

/** Adds the part to a model that lacks it, and has pairs to learn it from. */
export async function withMeaning(
  stages: Stages,
  model: ModelArtifacts,
  { segmentation, speech }: InputSettings,
): Promise<ModelArtifacts> {
  if (hasPart(model, 'meaning') || !hasPart(model, 'memory')) return model;
  const files = pickParts(model, [...MEANING_PARTS, 'memory', 'habits', 'segmenter', 'stems']);
  return { ...model, ...(await stages.run(studyMeaning, { files, segmentation, speech })) };
}
