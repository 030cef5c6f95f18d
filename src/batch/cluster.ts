/** Batches as a stage, so that a cluster can share them out. */
import { unpack } from '../base/packed.ts';
import { type Artifact, read, share } from '../jobs/artifact.ts';
import { buffersOf, type ModelArtifacts, modelArtifacts } from '../jobs/model-artifacts.ts';
import { type RunOptions, Stages } from '../jobs/stages.ts';
import { defineTask } from '../jobs/task.ts';
import type { MemoryIndexFields, MemoryFields } from '../memory/memory.ts';
import type { Manifest } from '../model/manifest.ts';
import type { ModelBuffers } from '../model/parts.ts';
import { loadModel } from '../store/model-folder.ts';
import type { Batch, Lists, Request, StoredModel, ThreadOptions, Work } from './threads.ts';
import { watchLanguage } from './watch-language.ts';

export interface Cluster extends Pick<RunOptions, 'onProgress'> {
  /** A folder that every node sees. */
  parent: string;
  /** The most shards in one round, for a caller that holds their input in memory. */
  round?: number;
}

/** In characters or arcs. */
const SHARD_SIZE = 20_000;

interface ShardArgs {
  /** A node finds the work as the export `name` of the module at this URL. */
  module: string;
  name: string;
  manifest: Manifest;
  files: ModelArtifacts;
  lists: Artifact<Lists>;
  attached?: Artifact<MemoryFields & MemoryIndexFields>;
  options: object;
  shard: Artifact<{ batches: Batch<unknown>[] }>;
}

/** A process translates several shards, all with one model. */
let buffers: ModelBuffers | undefined;

export const translateShard = defineTask(
  import.meta.url,
  'translateShard',
  async ({ module, name, manifest, files, lists, attached, options, shard }: ShardArgs) => {
    const exports = (await import(module)) as Record<string, (request: Request<unknown, object>) => unknown>;
    const job = {
      stream: lists.artifact,
      model: { manifest, buffers: (buffers ??= buffersOf(files)) },
      options: { ...options, attached: attached && share(attached).shared },
      lists: share(lists).shared,
    };
    const results: unknown[] = [];
    for (const batch of read(shard).batches) results.push(await exports[name]({ ...job, ...batch }));
    return { output: { results } };
  },
);

async function* inShards<Item>(batches: AsyncIterable<Batch<Item>>): AsyncIterable<Batch<Item>[]> {
  let [shard, size]: [Batch<Item>[], number] = [[], 0];
  for await (const batch of batches) {
    shard.push(batch);
    if ((size += batch.size) < SHARD_SIZE) continue;
    yield shard;
    [shard, size] = [[], 0];
  }
  if (shard.length > 0) yield shard;
}

/** As `onThreads`, but it reads a whole round of batches before it gives any result. Results must survive JSON. */
export async function* onCluster<Item, Options, Result>(
  { folder, manifest }: StoredModel,
  batches: AsyncIterable<Batch<Item>>,
  { module, action, ...watcher }: Work<Item, Options, Result>,
  { threads, glossary: added, attached: memory, ...options }: ThreadOptions,
  { parent, round, onProgress }: Cluster,
): AsyncIterable<Result> {
  const { corrections, struck, glossary, ...model } = await loadModel(folder, manifest);
  const stages = Stages.temporaryIn(parent, { executor: 'slurm', threads, onProgress });
  try {
    const lists = stages.put<Lists>('lists', { corrections, struck, glossary, added });
    const attached = memory && stages.put('attached', unpack(memory));
    const files = modelArtifacts(folder, manifest);
    const common = { module, name: action.name, manifest, files, lists, attached, options };
    async function* run(shards: ShardArgs[]): AsyncIterable<Result> {
      const done = await stages.stage('Translating', shards.length, (stage) =>
        stage.map(translateShard, shards),
      );
      for (const { output } of done) yield* read(output).results as Result[];
    }
    const waiting: ShardArgs[] = [];
    for await (const shard of inShards(watchLanguage(batches, model, watcher))) {
      waiting.push({ ...common, shard: stages.put('shard', { batches: shard }) });
      if (waiting.length === round) yield* run(waiting.splice(0));
    }
    if (waiting.length > 0) yield* run(waiting);
  } finally {
    await stages.close();
  }
}
