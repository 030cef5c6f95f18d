import type { LineList } from '../../base/lines.ts';
import { type Artifact, read, readEach } from '../../jobs/artifact.ts';
import { addPart, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { learnRestorer, richSettings } from '../../restore/learn.ts';
import type { TextSettings } from '../../text/settings.ts';
import type { TextModelFields } from '../../text/text-model.ts';
import { type FormShard, mergeForms } from '../../text/tokens/forms.ts';
import { storeLines, tokenizeShards } from '../data/text-stages.ts';
import { estimateModel } from './lm-stages.ts';

export const learnRichText = defineTask(
  import.meta.url,
  'learnRichText',
  (args: { shards: Artifact<FormShard>[]; plain: Artifact<TextModelFields> }) =>
    learnRestorer(mergeForms(readEach(args.shards)), read(args.plain)),
);

/** The files of a `Restorer`, by part. `plain` was learnt from the same `texts` with the same `settings`. */
export async function trainRestorer(
  stages: Stages,
  settings: TextSettings,
  plain: Artifact<TextModelFields>,
  texts: readonly LineList[],
  order: number,
): Promise<ModelArtifacts> {
  const parts = texts.flatMap((lines) => storeLines(stages, lines));
  return stages.stage('Learning case and punctuation', parts.length + 2, async (stage) => {
    const shards = await tokenizeShards(stage, richSettings(settings), parts);
    const { text, map, sentences } = await stage.run(learnRichText, { shards, plain });
    const { model } = await stage.run(estimateModel, { text: sentences, order });
    const files = {};
    addPart(files, 'restore-text', text);
    addPart(files, 'restore-lm', model);
    addPart(files, 'restore-map', map);
    return files;
  });
}
