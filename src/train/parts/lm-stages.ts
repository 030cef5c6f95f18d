import { range } from '../../base/lists.ts';
import { selectSequences, sequenceCount, sequenceLength, type Sequences } from '../../base/sequences.ts';
import { readArpa } from '../../formats/lm/arpa.ts';
import { isWeb1tFolder, readWeb1t } from '../../formats/lm/web1t.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { estimateKneserNey, type Shrinking } from '../../lm/kneser-ney.ts';
import type { NgramModelFields } from '../../lm/ngram-model.ts';
import type { TextModelFields } from '../../text/text-model.ts';
import { Vocabulary } from '../../text/vocabulary.ts';

export const estimateModel = defineTask(
  import.meta.url,
  'estimateModel',
  (args: { text: Artifact<Sequences>; order: number } & Shrinking) => {
    const text = read(args.text);
    const filled = range(sequenceCount(text)).filter((line) => sequenceLength(text, line) > 0);
    const { model, warnings } = estimateKneserNey(selectSequences(text, filled), args.order, args);
    return { model, report: { warnings } };
  },
  { growth: 28 },
);

export function estimateLanguageModels(
  stages: Stages,
  texts: Artifact<Sequences>[],
  { order, cut, rounded }: { order: number } & Shrinking,
): Promise<Artifact<NgramModelFields>[]> {
  return stages.stage('Estimating language models', texts.length, async (stage) => {
    const results = await stage.map(
      estimateModel,
      texts.map((text) => ({ text, order, cut, rounded })),
    );
    for (const { report } of results)
      for (const warning of read(report).warnings) stages.note(`Language model: ${warning}`);
    return results.map(({ model }) => model);
  });
}

/** Words that the target side lacks get ids that no translation uses. */
export async function importLanguageModel(
  stages: Stages,
  path: string,
  target: Artifact<TextModelFields>,
  options: { order: number; minCount: number; encoding?: string },
): Promise<Artifact<NgramModelFields>> {
  const reader = isWeb1tFolder(path) ? readWeb1t : readArpa;
  return stages.put('lm', await reader(path, new Vocabulary(read(target)).copy(), options));
}
