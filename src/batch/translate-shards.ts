/** Translation as a stage, so that a cluster can share it out. */
import { unpack } from '../base/packed.ts';
import { type Artifact, read, share } from '../jobs/artifact.ts';
import { buffersOf, type ModelArtifacts, modelArtifacts } from '../jobs/model-artifacts.ts';
import { type RunOptions, Stages } from '../jobs/stages.ts';
import { defineTask } from '../jobs/task.ts';
import type { MemoryIndexFields, MemoryFields } from '../memory/memory.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Model } from '../model/model.ts';
import type { ModelBuffers } from '../model/parts.ts';
import type { Source } from '../translate/input/reader.ts';
import type { TranslatorOptions } from '../translate/translator.ts';
import type { OutputOptions } from './render.ts';
import { type Batch, inBatches, type Lists } from './threads.ts';
import { type FlagListener, translateLines } from './translate-stream.ts';
import { textOfSource, watchLanguage } from './watch-language.ts';

/** In characters or arcs. */
const SHARD_SIZE = 20_000;

interface ShardArgs {
  manifest: Manifest;
  files: ModelArtifacts;
  lists: Artifact<Lists>;
  attached?: Artifact<MemoryFields & MemoryIndexFields>;
  options: OutputOptions & TranslatorOptions;
  batch: Artifact<Batch<Source>>;
}

/** A process translates several shards, all with one model. */
let buffers: ModelBuffers | undefined;

export const translateShard = defineTask(
  import.meta.url,
  'translateShard',
  async ({ manifest, files, lists, attached, options: given, batch }: ShardArgs) => {
    const options = { ...given, attached: attached && share(attached).shared };
    const model = { manifest, buffers: (buffers ??= buffersOf(files)) };
    const request = { stream: lists.artifact, model, options, lists: share(lists).shared, ...read(batch) };
    return { output: await translateLines(request) };
  },
);

/** Reads all the input, and then hands `write` the output in order. `parent` is a folder that every node sees. */
export function translateOnCluster(
  folder: string,
  model: Model,
  input: AsyncIterable<Source[]>,
  {
    threads,
    onProgress,
    onFlags,
    glossary: added,
    attached: memory,
    ...options
  }: OutputOptions & TranslatorOptions & FlagListener & Pick<RunOptions, 'threads' | 'onProgress'>,
  { parent, write }: { parent: string; write: (output: Iterable<string>) => Promise<void> },
): Promise<void> {
  const { manifest, corrections, struck, glossary } = model;
  const work = async (stages: Stages): Promise<void> => {
    const lists = stages.put<Lists>('lists', { corrections, struck, glossary, added });
    const attached = memory && stages.put('attached', unpack(memory));
    const common = { manifest, files: modelArtifacts(folder, manifest), lists, attached, options };
    const shards: ShardArgs[] = [];
    const batches = inBatches(input, SHARD_SIZE, ({ length }) => length);
    const note = (message: string): void => onProgress?.({ type: 'note', message });
    for await (const batch of watchLanguage(batches, model, { textOf: textOfSource, note }))
      shards.push({ ...common, batch: stages.put('batch', batch) });
    const results = await stages.stage('Translating', shards.length, (stage) =>
      stage.map(translateShard, shards),
    );
    function* texts(): Iterable<string> {
      for (const { output } of results) {
        const { text, flags } = read(output);
        onFlags?.(flags);
        yield text;
      }
    }
    await write(texts());
  };
  return Stages.temporary({ executor: 'slurm', threads, onProgress }, work, parent);
}
