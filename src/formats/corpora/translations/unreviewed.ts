/** What `translate` wrote and no person has looked at. A model that learnt it would take its guesses for a person's word. */
import { oneLine } from '../../../base/lines.ts';
import { documentFormatOf } from '../../../documents/index.ts';
import { type NamedBytes, segmentsOf } from '../../../documents/pairing/read.ts';
import { readDocumentBytes } from '../../../io/document-file.ts';
import { digestOf, type Made, readRecord } from '../../../store/translation-record.ts';
import { writeInlines } from '../../../text/frame/inline.ts';
import type { CorpusOptions } from '../sides.ts';

const isUntouched = (made: Made | undefined, content: string | Uint8Array): boolean =>
  !!made && made.by !== 'person' && made.translation === digestOf(content);

/** A stale entry translates another source than the one beside it, whoever made it. */
const awaitsReview = (made: Made | undefined, text: string): boolean =>
  isUntouched(made, text) || (!!made?.seen && made.translation === digestOf(text));

/** What the record of the file at `path` says of it. */
export function unreviewedIn(path: string, bytes: Uint8Array, to: string): NamedBytes['unreviewed'] {
  const record = readRecord(path, to);
  if (!record) return undefined;
  if (record.entries.size === 0) return isUntouched(record.file, bytes) ? 'all' : undefined;
  return (key, translation) => awaitsReview(record.entries.get(key), translation);
}

/** The same for a CSV file that is read as a corpus. Its rows are known by their texts, each on one line. */
export async function unreviewedRows(
  path: string,
  { to, encoding }: CorpusOptions,
): Promise<((source: string, target: string) => boolean) | undefined> {
  const record = documentFormatOf(path) === 'csv' && readRecord(path, to);
  if (!record) return undefined;
  const file = { name: path, bytes: await readDocumentBytes(path) };
  const [guesses, reviewed] = [new Set<string>(), new Set<string>()];
  for (const { key = '', source, target = [] } of await segmentsOf(file, 'csv', { ...record, encoding })) {
    const text = writeInlines(target);
    if (awaitsReview(record.entries.get(key), text)) guesses.add(oneLine(text));
    else reviewed.add(`${oneLine(writeInlines(source))}\n${oneLine(text)}`);
  }
  return (source, target) => guesses.has(target) && !reviewed.has(`${source}\n${target}`);
}
