import type { Manifest } from '../model/manifest.ts';
import type { Source } from '../translate/input/reader.ts';
import { type OutputOptions, render } from './render.ts';
import {
  BATCH_SIZE,
  inBatches,
  onThreads,
  type Request,
  type ThreadOptions,
  translatorFor,
} from './threads.ts';

export async function translateLines(request: Request<Source, OutputOptions>): Promise<string> {
  const { items, first, options } = request;
  const translator = await translatorFor(request);
  return items.map((line, at) => `${render(translator, line, first + at, options)}\n`).join('');
}

/** The output of the model in `folder` for each batch of lines, in order, as soon as it is ready. */
export function translateStream(
  folder: string,
  manifest: Manifest,
  input: AsyncIterable<Source[]> | Iterable<Source[]>,
  options: OutputOptions & ThreadOptions,
): AsyncIterable<string> {
  const batches = inBatches(input, BATCH_SIZE, ({ length }) => length);
  return onThreads(
    { folder, manifest },
    batches,
    { module: import.meta.url, action: translateLines },
    options,
  );
}
