import { findTies, withTies } from '../../align/tie-negations.ts';
import type { Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import { buffersOf, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { habitsOf } from '../../model/model.ts';
import { hasPart, partOf, pickParts } from '../../model/parts.ts';
import { TextModel } from '../../text/text-model.ts';
import { InputReader, type InputSettings } from '../../translate/input/reader.ts';
import {
  learnMeaningPart,
  MEANING_PARTS,
  MEANING_SAMPLE,
  meaningOf,
} from '../../translate/meaning/model-meaning.ts';
import type { AlignedBitext } from '../align/aligned-bitext.ts';
import type { Bitext } from '../align/alignment-stages.ts';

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

export const tieNegations = defineTask(
  import.meta.url,
  'tieNegations',
  ({ files, source, target, links }: Bitext & { files: ModelArtifacts; links: Artifact<Sequences>[] }) => {
    const buffers = buffersOf(files);
    const meaning = meaningOf(partOf(buffers, 'meaning'), buffers);
    const ties = findTies(read(source), read(target), (side, words) => meaning.negationsIn(side, words));
    return Object.fromEntries(links.map((one, nth) => [nth, withTies(read(one), ties)]));
  },
);

export async function withTiedNegations(
  stages: Stages,
  model: ModelArtifacts,
  aligned: AlignedBitext,
): Promise<AlignedBitext> {
  const args = { ...aligned.bitext, links: aligned.links, files: pickParts(model, MEANING_PARTS) };
  return { ...aligned, links: Object.values(await stages.run(tieNegations, args)) };
}
