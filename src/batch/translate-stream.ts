import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { pack, type Packed, unpack } from '../base/packed.ts';
import { loadModel, loadParts } from '../store/model-folder.ts';
import { Pool } from '../jobs/pool.ts';
import type { Manifest } from '../model/manifest.ts';
import { type Model, type ModelBuffers, partOf } from '../model/model.ts';
import { TextModel } from '../text/text-model.ts';
import type { Source } from '../translate/input/reader.ts';
import { Translator, type TranslatorOptions } from '../translate/translator.ts';
import { type OutputOptions, render } from './render.ts';

/** Small enough that the threads finish together, and large enough that messages cost nothing. In characters or arcs. */
const BATCH_SIZE = 1000;

export interface Batch {
  lines: Source[];
  first: number;
}

export type Lists = Pick<Model, 'corrections'> & Pick<TranslatorOptions, 'glossary'>;

interface Request extends Batch {
  stream: string;
  model: Model;
  options: OutputOptions & TranslatorOptions;
  /** They may be long, so they are shared and not sent with each batch. */
  lists: Packed<Lists>;
}

/** This thread's translator. The model's buffers are shared, so it costs only its working memory. */
let loaded: { stream: string; translator: Promise<Translator> } | undefined;

export async function translateBatch({
  stream,
  model,
  options,
  lists,
  lines,
  first,
}: Request): Promise<string> {
  if (loaded?.stream !== stream) {
    const { corrections, glossary } = unpack(lists);
    loaded = {
      stream,
      translator: Translator.fromModel({ ...model, corrections }, { ...options, glossary }),
    };
  }
  const translator = await loaded.translator;
  return lines.map((line, at) => `${render(translator, line, first + at, options)}\n`).join('');
}

/** Never waits to fill a batch, so a program that sends one line gets its answer. */
export async function* inBatches(
  input: AsyncIterable<Source[]> | Iterable<Source[]>,
  most: number,
): AsyncIterable<Batch> {
  let first = 0;
  for await (const lines of input) {
    for (let start = 0, end = 0; start < lines.length; start = end) {
      for (let size = 0; end < lines.length && size < most; end++) size += lines[end].length + 1;
      yield { lines: lines.slice(start, end), first: first + start };
    }
    first += lines.length;
  }
}

export async function loadDictionaries(sides: ModelBuffers): Promise<void> {
  for (const role of Object.keys(sides)) await TextModel.load(partOf(sides, role));
}

/** The output of the model in `folder` for each batch of lines, in order, as soon as it is ready. */
export async function* translateStream(
  folder: string,
  manifest: Manifest,
  input: AsyncIterable<Source[]> | Iterable<Source[]>,
  { threads, glossary, ...options }: OutputOptions & TranslatorOptions & { threads?: number },
): AsyncIterable<string> {
  const pool = new Pool(threads);
  try {
    // Starting a thread and loading its dictionaries takes as long as reading the model.
    const [{ corrections, ...model }] = await Promise.all([
      loadModel(folder, manifest),
      loadParts(folder, manifest, ['source', 'target']).then((sides) =>
        pool.call(import.meta.url, loadDictionaries, sides),
      ),
    ]);
    const lists = pack({ corrections, glossary }, SharedArrayBuffer);
    const job = { stream: randomUUID(), model, options, lists };
    yield* Readable.from(inBatches(input, BATCH_SIZE)).map(
      (batch: Batch) => pool.call(import.meta.url, translateBatch, { ...job, ...batch }),
      {
        concurrency: 4 * pool.threads,
      },
    );
  } finally {
    await pool.close();
  }
}
