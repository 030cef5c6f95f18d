/** What a translation's record says of it today: what is stale, and what no person has looked at. */
import { UserError } from '../../base/errors.ts';
import type { SegmentFlag } from '../../check/segments.ts';
import { type DocumentFormat, extractDocument } from '../../documents/index.ts';
import { listed } from '../../formats/corpora/sides.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { formatOfFile } from '../file-format.ts';
import { readDocumentBytes } from '../../io/document-file.ts';
import { byKey, entriesOf, type Entry, extractTranslation, isStale, readingOf } from './entries.ts';
import {
  digestOf,
  type Made,
  standingOf,
  type TranslationRecord,
  type Version,
} from '../../store/translation-record.ts';

/** An entry, or a whole document if it has no key. */
export interface Unreviewed {
  line: number;
  key?: string;
}

export interface Review {
  stale: (SegmentFlag & Unreviewed)[];
  unreviewed: Unreviewed[];
  /** The record, with what was accepted. */
  record: TranslationRecord;
}

export interface ReviewOptions {
  encoding?: string;
  /** Whether a person vouches for the entry with this key. A whole document has none. */
  accepts: (key?: string) => boolean;
}

const accepted = (now: Version): Made => ({ by: 'person', ...now });

function staleFlag({ by }: Made, what: string): Pick<SegmentFlag, 'kind' | 'message'> {
  const advice = by === 'machine' ? 'Translate again' : 'Review it, and give --accept';
  return { kind: 'stale', message: `The source has changed since ${what} was translated. ${advice}` };
}

function reviewEntries(
  entries: Map<string, Entry>,
  record: TranslationRecord,
  { accepts }: ReviewOptions,
): Review {
  const all = Array.from(entries, ([key, entry]) => ({
    ...entry,
    key,
    made: accepts(key) ? accepted(entry.now) : entry.made,
  }));
  const isTouched = all.some(({ key }) => accepts(key));
  return {
    stale: all.filter(isStale).map(({ key, segment, source, translation, made }) => ({
      line: segment.line,
      key,
      ...staleFlag(made, JSON.stringify(key)),
      source: writeInlines(source?.source ?? []),
      target: writeInlines(translation),
    })),
    unreviewed: all
      .filter(({ made, source }) => made.by !== 'person' && !source?.locked)
      .map(({ key, segment }) => ({ line: segment.line, key })),
    record: {
      ...record,
      file: isTouched ? { ...record.file, by: 'person' } : record.file,
      entries: new Map(all.map(({ key, made }) => [key, made])),
    },
  };
}

async function readEntries(
  [source, translation]: { name: string; bytes: Uint8Array }[],
  format: DocumentFormat,
  { from, to, entries }: TranslationRecord,
  { encoding }: ReviewOptions,
): Promise<Map<string, Entry>> {
  const options = { from, to, encoding };
  const sources = await extractDocument(source.bytes, format, { ...options, name: source.name });
  const targets = await extractTranslation(
    translation.bytes,
    format,
    readingOf(format, translation.name, options),
  );
  return entriesOf(format, byKey(sources.segments), targets.segments, entries);
}

/** A bilingual file may be given without its `source`. */
export async function review(
  source: string | undefined,
  translation: string,
  record: TranslationRecord,
  options: ReviewOptions,
): Promise<Review> {
  const files = await Promise.all(
    [source ?? translation, translation].map(async (name) => ({
      name,
      bytes: await readDocumentBytes(name),
    })),
  );
  const format = record.entries.size > 0 ? await formatOfFile(translation) : undefined;
  if (format) return reviewEntries(await readEntries(files, format, record, options), record, options);

  const now = {
    // A source that came down a pipe has no digest.
    source: source && record.file.source ? digestOf(files[0].bytes) : record.file.source,
    translation: digestOf(files[1].bytes),
  };
  const file = options.accepts() ? accepted(now) : standingOf(record.file, now);
  return {
    stale:
      file.source === now.source
        ? []
        : [{ line: 1, ...staleFlag(file, 'this file'), source: '', target: '' }],
    unreviewed: file.by !== 'person' ? [{ line: 1 }] : [],
    record: { ...record, file },
  };
}

/** Accepts everything, or these keys. `finish` refuses those that no file had. */
export function acceptance(
  keys: boolean | readonly string[] = false,
): Pick<ReviewOptions, 'accepts'> & { finish(): void } {
  const named = new Set(typeof keys === 'boolean' ? [] : keys);
  const unseen = new Set(named);
  return {
    accepts(key = '') {
      unseen.delete(key);
      return keys === true || named.has(key);
    },
    finish() {
      if (unseen.size > 0) throw new UserError(`no recorded entry has the key ${listed(unseen, 5)}`);
    },
  };
}
