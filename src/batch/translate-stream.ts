import type { PlacedFlag } from '../check/summary.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Source } from '../translate/input/reader.ts';
import type { Cluster } from './cluster.ts';
import { type OutputOptions, render } from './render.ts';
import { runBatches } from './run-batches.ts';
import { BATCH_SIZE, inBatches, type Request, type ThreadOptions, translatorFor } from './threads.ts';
import { textOfSource, type Watcher } from './watch-language.ts';

export interface FlagListener {
  /** Hears the flags of each batch of lines, in order. */
  onFlags?: (flags: PlacedFlag[]) => void;
}

export async function translateLines(
  request: Request<Source, OutputOptions>,
): Promise<{ text: string; flags: PlacedFlag[] }> {
  const { items, first, options } = request;
  const translator = await translatorFor(request);
  const lines = items.map((line, at) => render(translator, line, first + at, options));
  return {
    text: lines.map(({ text }) => `${text}\n`).join(''),
    flags: lines.flatMap(({ flags }, at) => flags.map((flag) => ({ ...flag, line: first + at + 1 }))),
  };
}

/** The output of the model in `folder` for each batch of lines, in order, as soon as it is ready. */
export async function* translateStream(
  folder: string,
  manifest: Manifest,
  input: AsyncIterable<Source[]> | Iterable<Source[]>,
  { onFlags, note, ...options }: OutputOptions & ThreadOptions & FlagListener & Pick<Watcher<Source>, 'note'>,
  cluster?: Cluster,
): AsyncIterable<string> {
  const batches = inBatches(input, BATCH_SIZE, ({ length }) => length);
  const work = { module: import.meta.url, action: translateLines, textOf: textOfSource, note };
  for await (const { text, flags } of runBatches({ folder, manifest }, batches, work, options, cluster)) {
    onFlags?.(flags);
    yield text;
  }
}
