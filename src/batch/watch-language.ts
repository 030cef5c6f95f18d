import { Memory } from '../memory/memory.ts';
import type { Model } from '../model/model.ts';
import { hasPart, partOf } from '../model/parts.ts';
import type { Source } from '../translate/input/reader.ts';
import { LanguageWatch } from '../translate/input/wrong-language.ts';

/** Who is told if items are in the wrong language, and how to get at their text. */
export interface Watcher<Item> {
  textOf: (item: Item) => string;
  note?: (message: string) => void;
}

/** A lattice is not judged. */
export const textOfSource = (source: Source): string => (typeof source === 'string' ? source : '');

/** The same batches, none held back. `note` hears at most once: when enough text has passed, or at the end. */
export async function* watchLanguage<Item, Batch extends { items: Item[] }>(
  batches: AsyncIterable<Batch>,
  { manifest, buffers }: Pick<Model, 'manifest' | 'buffers'>,
  { textOf, note }: Watcher<Item>,
): AsyncIterable<Batch> {
  const memory = hasPart(buffers, 'memory') ? new Memory(partOf(buffers, 'memory')) : undefined;
  const watch = new LanguageWatch(memory, manifest.from);
  const judge = (): void => {
    const warning = note && watch.warning();
    if (warning) note(warning);
  };
  for await (const batch of batches) {
    yield batch;
    if (!watch.hasEnough && watch.add(batch.items.map(textOf)).hasEnough) judge();
  }
  if (!watch.hasEnough) judge();
}
