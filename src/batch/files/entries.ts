/** The entries of a keyed translation, beside their sources. */
import type { Document, DocumentOptions, Segment } from '../../documents/document.ts';
import { forTranslation } from '../../documents/encoding.ts';
import { type DocumentFormat, extractDocument, isBilingual } from '../../documents/index.ts';
import { generalKey } from '../../documents/keyed/keys.ts';
import { type Inline, writeInlines } from '../../text/frame/inline.ts';
import { digestOf, type Made, standingOf, type Version } from '../../store/translation-record.ts';

export interface Entry {
  /** In the translation's file. */
  segment: Segment;
  translation: Inline[];
  /** Missing if the source has lost the key. */
  source?: Segment;
  now: Version;
  made: Made;
}

export const byKey = (segments: Segment[]): Map<string, Segment> =>
  new Map(segments.map((segment) => [segment.key ?? '', segment]));

export const digestOfText = (inlines: Inline[] = []): string => digestOf(writeInlines(inlines));

/** How to read the translation at `name`. In a file of one language, it stands as a source does. */
export const readingOf = (
  format: DocumentFormat,
  name: string,
  options: Omit<DocumentOptions, 'name'>,
): DocumentOptions => ({
  ...options,
  name,
  note: undefined,
  ...(!isBilingual(format) && { from: options.to, to: '' }),
});

export const extractTranslation = (
  bytes: Uint8Array,
  format: DocumentFormat,
  reading: DocumentOptions,
): Promise<Document> => extractDocument(bytes, format, forTranslation(bytes, reading));

/** An empty value is no translation. `recorded` is what was known of each after the last run. */
export function entriesOf(
  format: DocumentFormat,
  sources: Map<string, Segment>,
  targets: Segment[],
  recorded: ReadonlyMap<string, Made> = new Map(),
): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const [key, segment] of byKey(targets)) {
    const translation = isBilingual(format) ? segment.target : segment.source;
    if (!translation || (!isBilingual(format) && !writeInlines(translation))) continue;
    const source = sources.get(key) ?? sources.get(generalKey(key));
    const now = { source: digestOfText(source?.source), translation: digestOfText(translation) };
    entries.set(key, {
      segment,
      translation,
      source,
      now,
      made: standingOf(recorded.get(key), now, segment.isConfirmed),
    });
  }
  return entries;
}

export const isStale = ({ source, made, now }: Entry): boolean => !!source && made.source !== now.source;
