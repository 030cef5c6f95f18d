/** Tries a tuned model on the sentences that were kept from both training and tuning. */
import { shardRanges } from '../base/lists.ts';
import { type Artifact, read } from '../jobs/artifact.ts';
import { buffersOf, type ModelArtifacts } from '../jobs/model-artifacts.ts';
import type { Stages } from '../jobs/stages.ts';
import { defineTask } from '../jobs/task.ts';
import type { Manifest } from '../model/manifest.ts';
import { type Trial, trialSchema } from '../model/trial.ts';
import { attempt, scoreAttempts } from '../report/evaluation.ts';
import { Translator } from '../translate/translator.ts';
import type { DevSentence } from './data/dev-split.ts';

const SENTENCES_PER_SHARD = 100;

/** All of a manifest that translating reads. */
type Settings = Omit<Manifest, 'kind' | 'format' | 'writtenBy' | 'recipeName' | 'training' | 'files'>;

interface TrialArgs {
  files: ModelArtifacts;
  settings: Settings;
  text: Artifact<{ sentences: DevSentence[] }>;
  range: { start: number; end: number };
}

export const attemptShard = defineTask(
  import.meta.url,
  'attemptShard',
  async ({ files, settings, text, range }: TrialArgs) => {
    const translator = await Translator.fromModel({
      manifest: settings as Manifest,
      buffers: buffersOf(files),
    });
    const sentences = read(text).sentences.slice(range.start, range.end);
    return { shard: { attempts: sentences.map((sentence) => attempt(translator, sentence)) } };
  },
);

export async function tryModel(
  stages: Stages,
  model: Pick<TrialArgs, 'files' | 'settings'>,
  sentences: DevSentence[],
  data: { pretokenized: boolean },
): Promise<Trial | undefined> {
  if (sentences.length === 0) return undefined;
  const text = stages.put('trial', { sentences });
  const shards = shardRanges(sentences.length, SENTENCES_PER_SHARD).map((range) => ({
    ...model,
    text,
    range,
  }));
  const done = await stages.stage('Measuring', shards.length, (stage) => stage.map(attemptShard, shards));
  // The schema leaves out the examples, so the manifest holds none of the user's text.
  return trialSchema.parse(
    await scoreAttempts(
      done.flatMap(({ shard }) => read(shard).attempts),
      data,
    ),
  );
}
