/** What a merged job may replace, and whose work the result is. */
import { UserError } from '../../base/errors.ts';
import type { DocumentOptions } from '../../documents/document.ts';
import { type DocumentFormat, isMultilingual, loadFormat } from '../../documents/index.ts';
import type { MergedJob } from '../../documents/xliff/job/index.ts';
import { counted, listed } from '../../formats/corpora/sides.ts';
import { readDocumentBytes } from '../../io/document-file.ts';
import { digestOf, type Made, readRecords, type TranslationRecord } from '../../store/translation-record.ts';
import { isSameLanguage } from '../../text/languages/language-code.ts';
import { byKey, entriesOf, type Entry, extractTranslation, readingOf } from './entries.ts';
import { holdsText, isMachines, notOurs } from './output.ts';

interface Merging {
  source: Uint8Array;
  out: string;
  format: DocumentFormat | 'text';
  merged: MergedJob;
}

type Entries = Map<string, Entry>;

/** Only an approved translation may replace one that a person has made. */
function refuseToReplace(
  out: string,
  before: Entries,
  after: Entries,
  approved?: ReadonlyMap<string, unknown>,
): void {
  const lost = [...before].flatMap(([key, { made, now }]) =>
    made.by === 'person' && !approved?.has(key) && after.get(key)?.now.translation !== now.translation
      ? key
      : [],
  );
  if (lost.length > 0) {
    throw new UserError(
      `${out} has ${counted(lost.length, 'translation')} that the job would replace with no approved one: ${listed(lost, 3)}. Choose another --out, or delete it`,
    );
  }
}

/** The records that `out` is to have. It throws if writing it would lose a person's work. */
export async function recordsAfterMerge(
  { source, out, format, merged }: Merging,
  options: Omit<DocumentOptions, 'name'>,
): Promise<TranslationRecord[]> {
  const { from, to } = options;
  const { segments, translations, bytes } = merged;
  const old = holdsText(out) ? await readDocumentBytes(out) : undefined;
  const records = old ? readRecords(out) : [];
  const record = records.find((one) => isSameLanguage(one.to, to));
  const drafts = segments.filter((_, at) => {
    const translation = translations[at];
    return translation && !translation.reviewed && !translation.copied;
  });
  const file: Made = {
    by: drafts.length > 0 ? 'draft' : 'person',
    source: digestOf(source),
    translation: digestOf(bytes),
  };
  if (format === 'text' || !(await loadFormat(format)).graft) {
    const digest = old && digestOf(old);
    const isSpare = [record?.merged, file.source, file.translation].includes(digest);
    if (old && !isSpare && !isMachines(records, digest)) throw notOurs(out, records);
    return [{ from, to, merged: file.translation, file, entries: new Map() }];
  }

  const sources = byKey(segments);
  const read = async (
    content: Uint8Array | undefined,
    own: TranslationRecord | undefined,
  ): Promise<Entries> => {
    if (!content) return new Map();
    const reading = readingOf(format, out, { ...options, to: own?.to ?? to });
    return entriesOf(
      format,
      sources,
      (await extractTranslation(content, format, reading)).segments,
      own?.entries,
    );
  };
  const others = isMultilingual(format) ? records.filter((one) => one !== record) : [];
  for (const other of others) refuseToReplace(out, await read(old, other), await read(bytes, other));
  const [before, after] = [await read(old, record), await read(bytes, record)];
  const approved = byKey(segments.filter((_, at) => translations[at]?.reviewed));
  refuseToReplace(out, before, after, approved);

  const unapproved = byKey([...drafts, ...merged.untranslated]);
  const entries = Array.from(after, ([key, { now, made }]): [string, Made] => {
    if (approved.has(key)) return [key, { by: 'person', ...now }];
    const known = before.get(key);
    if (known?.now.translation === now.translation) return [key, known.made];
    return [key, unapproved.has(key) ? { by: 'draft', ...now } : made];
  });
  return [...others, { from, to, file, entries: new Map(entries) }];
}
