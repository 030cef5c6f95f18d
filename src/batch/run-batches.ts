import type { Cluster } from './cluster.ts';
import { type Batch, onThreads, type StoredModel, type ThreadOptions, type Work } from './threads.ts';

/** On the cluster if there is one, and otherwise on this machine's threads. */
export async function* runBatches<Item, Options, Result>(
  model: StoredModel,
  batches: AsyncIterable<Batch<Item>>,
  work: Work<Item, Options, Result>,
  options: Options & ThreadOptions,
  cluster?: Cluster,
): AsyncIterable<Result> {
  if (cluster) yield* (await import('./cluster.ts')).onCluster(model, batches, work, options, cluster);
  else yield* onThreads(model, batches, work, options);
}
