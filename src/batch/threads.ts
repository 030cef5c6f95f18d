/** Batches on all threads, each thread with a translator of its own. */
import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { type Loaded, pack, unpack } from '../base/packed.ts';
import { Pool } from '../jobs/pool.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Model } from '../model/model.ts';
import { loadModel } from '../store/model-folder.ts';
import { Translator, type TranslatorOptions } from '../translate/translator.ts';
import { type Watcher, watchLanguage } from './watch-language.ts';

/** Small enough that the threads finish together, and large enough that messages cost nothing. In characters or arcs. */
export const BATCH_SIZE = 1000;
/** So much is translated on this thread in less time than others take to start. */
const SMALL_JOB = 3 * BATCH_SIZE;

export interface Batch<Item> {
  items: Item[];
  /** How many items came before these. */
  first: number;
  /** In characters or arcs. */
  size: number;
}

export interface StoredModel {
  folder: string;
  manifest: Manifest;
}

export type ThreadOptions = TranslatorOptions & { threads?: number };

/** The model's own, and the terms that are `added` for this job. */
export type Lists = Pick<Model, 'corrections' | 'struck' | 'glossary'> & {
  added: TranslatorOptions['glossary'];
};

/** A batch, with all that a thread needs to translate it. */
export interface Request<Item, Options> extends Batch<Item> {
  stream: string;
  model: Model;
  options: Options & TranslatorOptions;
  /** They may be long, so they are shared and not sent with each batch. */
  lists: Loaded<Lists>;
}

/** This thread's translator. The model's buffers are shared, so it costs only its working memory. */
let loaded: { stream: string; translator: Promise<Translator> } | undefined;

export function translatorFor({
  stream,
  model,
  options,
  lists,
}: Request<unknown, unknown>): Promise<Translator> {
  if (loaded?.stream !== stream) {
    const { added, ...taught } = unpack(lists);
    loaded = {
      stream,
      translator: Translator.fromModel({ ...model, ...taught }, { ...options, glossary: added }),
    };
  }
  return loaded.translator;
}

/** Never waits to fill a batch, so a program that sends one line gets its answer. */
export async function* inBatches<Item>(
  input: AsyncIterable<Item[]> | Iterable<Item[]>,
  most: number,
  sizeOf: (item: Item) => number,
): AsyncIterable<Batch<Item>> {
  let first = 0;
  for await (const items of input) {
    for (let start = 0, end = 0; start < items.length; start = end) {
      let size = 0;
      for (; end < items.length && size < most; end++) size += sizeOf(items[end]) + 1;
      yield { items: items.slice(start, end), first: first + start, size };
    }
    first += items.length;
  }
}

export interface Work<Item, Options, Result> extends Watcher<Item> {
  /** The URL of the module that exports `action`. */
  module: string;
  action: (request: Request<Item, Options>) => Promise<Result>;
}

/** What `action` makes of each batch with the model in `folder`, in order, as soon as it is ready. */
export async function* onThreads<Item, Options, Result>(
  { folder, manifest }: StoredModel,
  batches: AsyncIterable<Batch<Item>>,
  { module, action, ...watcher }: Work<Item, Options, Result>,
  { threads, glossary: added, ...options }: Options & ThreadOptions,
): AsyncIterable<Result> {
  const { corrections, struck, glossary, ...model } = await loadModel(folder, manifest);
  const lists = pack({ corrections, struck, glossary, added }, SharedArrayBuffer);
  const job = { stream: randomUUID(), model, options: options as Options & TranslatorOptions, lists };
  const [here, pool] = [new Pool(1), new Pool(threads)];
  let size = 0;
  const run = async (batch: Batch<Item>): Promise<Result> => {
    size += batch.size;
    // By then, the batches that have come with this one are counted.
    await new Promise(setImmediate);
    return (size <= SMALL_JOB ? here : pool).call(module, action, { ...job, ...batch });
  };
  try {
    yield* Readable.from(watchLanguage(batches, model, watcher)).map(run, { concurrency: 4 * pool.threads });
  } finally {
    await Promise.all([here.close(), pool.close()]);
  }
}
