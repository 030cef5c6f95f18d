/** Any number of documents on all threads, which start once, and only if there is something to translate. */
import { UserError } from '../base/errors.ts';
import type { Document, SegmentTranslation } from '../documents/document.ts';
import { writeInlines } from '../text/frame/inline.ts';
import type { Cluster } from './cluster.ts';
import { runBatches } from './run-batches.ts';
import {
  type Batch,
  type StoredModel,
  BATCH_SIZE,
  inBatches,
  type Request,
  type ThreadOptions,
  translatorFor,
} from './threads.ts';
import { type Audience, type Message, plan, Recent, textOf, translateAll } from './translate-document.ts';

export interface Job extends Audience {
  document: Document;
  /** Hears that this share of it has just been translated. */
  onShare: (share: number) => void;
  /** Takes the translated file, or the reason why there is none. */
  finish: (merged: Promise<Uint8Array>) => Promise<void>;
}

const recents = new WeakMap<object, Recent>();

/** A refusal is given as its message, since it concerns one document and no other. */
export async function translateMessages(
  request: Request<Message, unknown>,
): Promise<SegmentTranslation[] | string> {
  const translator = await translatorFor(request);
  if (!recents.has(translator)) recents.set(translator, new Recent());
  try {
    return translateAll(request.items, translator, recents.get(translator));
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** Jobs are taken as the threads get to them, so few documents are in memory at once. Gives whether any needed them. */
export async function translateOnThreads(
  model: StoredModel,
  jobs: AsyncIterable<Job>,
  { note, ...options }: ThreadOptions & Pick<Audience, 'note'>,
  cluster?: Cluster,
): Promise<boolean> {
  /** One for each batch that is under way, in order. */
  const receivers: ((result: SegmentTranslation[] | string) => Promise<void>)[] = [];
  async function* batchesOfJobs(): AsyncGenerator<Batch<Message>> {
    for await (const job of jobs) {
      const { messages, merge } = plan(job.document, job);
      const done: SegmentTranslation[] = [];
      let refusal: string | undefined;
      const merged = (): Uint8Array => {
        if (refusal) throw new UserError(`${job.name}: ${refusal}`);
        return merge(done);
      };
      const finish = (): Promise<void> => job.finish(Promise.resolve().then(merged));
      if (messages.length === 0) await finish().then(() => job.onShare(1));
      for await (const batch of inBatches(
        [messages],
        BATCH_SIZE,
        ({ source }) => writeInlines(source).length,
      )) {
        receivers.push(async (result) => {
          if (typeof result === 'string') refusal ??= result;
          else done.push(...result);
          job.onShare(batch.items.length / messages.length);
          if (batch.first + batch.items.length === messages.length) await finish();
        });
        yield batch;
      }
    }
  }
  const rest = batchesOfJobs();
  const first = await rest.next();
  if (first.done) return false;
  const batches = (async function* (): AsyncGenerator<Batch<Message>> {
    yield first.value;
    yield* rest;
  })();
  const work = { module: import.meta.url, action: translateMessages, textOf, note };
  for await (const result of runBatches(model, batches, work, options, cluster))
    await receivers.shift()?.(result);
  return true;
}
