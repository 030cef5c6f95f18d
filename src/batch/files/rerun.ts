/** Decides what a file needs, by what is already where its translation goes, and saves that with its record. */
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { Document, DocumentOptions } from '../../documents/document.ts';
import { type DocumentFormat, isMultilingual, loadFormat } from '../../documents/index.ts';
import { counted } from '../../formats/corpora/sides.ts';
import { writeAtomically } from '../../io/atomic-file.ts';
import { makeFolder } from '../../io/folders.ts';
import { asPrivateAs } from '../../io/permissions.ts';
import { stampOf } from '../../io/text-file.ts';
import { isSameLanguage } from '../../text/languages/language-code.ts';
import { readDocumentBytes } from '../../io/document-file.ts';
import { byKey, entriesOf, type Entry, extractTranslation, isStale, readingOf } from './entries.ts';
import { holdsText, isMachines, isStream, limitOf, notOurs, refuseChanged } from './output.ts';
import type { Place } from './places.ts';
import {
  digestOf,
  type Made,
  readRecords,
  standingOf,
  type TranslationRecord,
  writeRecords,
} from '../../store/translation-record.ts';
import { grafted, refuseLoss, rewritten } from './update.ts';

export interface SourceFile extends Place {
  bytes: Uint8Array;
  /** Missing if the output is not a translation in the source's own format. */
  format?: DocumentFormat;
  document: Document;
}

export interface RerunOptions extends DocumentOptions {
  note: (message: string) => void;
  /** All that is the machine's is translated again, even if its source is the same. */
  renew?: boolean;
  /** The user has named a folder, and not the output itself. That folder is made if it is missing. */
  makesFolder?: boolean;
}

export type Outcome = 'written' | 'unchanged' | 'kept';

/** What is left to translate, and the way to save that. */
export interface Work {
  document: Document;
  save: (bytes: Uint8Array) => Promise<Outcome>;
}

/** What is where the translation goes. */
interface Destination {
  /** Missing if there is no file, or an empty one. */
  old?: Uint8Array;
  record?: TranslationRecord;
  /** For other languages. */
  others: TranslationRecord[];
  /** No one has touched the file since the machine wrote all of it. */
  isMachines: boolean;
  write: (
    bytes: Uint8Array,
    record: Omit<TranslationRecord, 'from' | 'to'>,
    others?: TranslationRecord[],
  ) => Promise<Outcome>;
}

const bufferOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;

/** Each folder on the way is no more open than the one that it stands for. */
function makeFoldersLike(folder: string, model: string): void {
  if (existsSync(folder)) return;
  makeFoldersLike(dirname(folder), dirname(model));
  makeFolder(folder, asPrivateAs([model], folder));
}

async function destinationOf(
  { source, out }: Place,
  { from, to, makesFolder }: RerunOptions,
): Promise<Destination> {
  if (!makesFolder && !existsSync(dirname(out)))
    throw new UserError(`cannot write ${out}: no such file or folder`);
  const stamp = stampOf(out);
  const old = holdsText(out) ? await readDocumentBytes(out) : undefined;
  const records = old ? readRecords(out) : [];
  const record = records.find((one) => isSameLanguage(one.to, to));
  return {
    old,
    record,
    others: records.filter((one) => one !== record),
    isMachines: isMachines(records, old && digestOf(old)),
    async write(bytes, made, others = []) {
      refuseChanged(out, stamp);
      const isSame = old && Buffer.compare(old, bytes) === 0;
      if (makesFolder) makeFoldersLike(dirname(out), dirname(source));
      // If the record is not written after all, the new entries count as a person's, and nothing is lost.
      if (!isSame) await writeAtomically(out, bufferOf(bytes), limitOf(source, out));
      await writeRecords(out, [...others, { from, to, ...made }]);
      return isSame ? 'unchanged' : 'written';
    },
  };
}

/** A document without keys is the machine's or a person's as a whole. */
function wholeFile(file: SourceFile, destination: Destination, options: RerunOptions): Work | Outcome {
  const { old, record, others, write } = destination;
  const source = digestOf(file.bytes);
  const anchors = options.linked?.length ? digestOf(options.linked.join()) : undefined;
  const isCurrent = record?.file.source === source && record.anchors === anchors;
  if (destination.isMachines && file.isFound && !options.renew && isCurrent) return 'unchanged';
  const theirs = destination.isMachines ? undefined : old;
  if (theirs && file.isFound) {
    const made = standingOf(record?.file, { source, translation: digestOf(theirs) });
    options.note(
      `${file.out} is a person's work${made.source === source ? '' : ', made from an older source'}, and is kept`,
    );
    return {
      document: { segments: [], merge: () => theirs },
      save: () =>
        write(theirs, { merged: record?.merged, file: made, entries: new Map() }).then(() => 'kept'),
    };
  }
  // A copy of the source holds no one's work.
  const kept = theirs && digestOf(theirs) !== source ? theirs : undefined;
  const records = record ? [record] : others;
  if (kept && records.length > 0) throw notOurs(file.out, records);
  return {
    document: file.document,
    async save(bytes) {
      // Without a record, only the same bytes again show that the file is the machine's.
      if (kept && Buffer.compare(kept, bytes) !== 0) throw notOurs(file.out, records);
      const made: Made = { by: 'machine', source, translation: digestOf(bytes) };
      return write(bytes, { anchors, file: made, entries: new Map() });
    },
  };
}

function summaryOf(before: Map<string, Entry>, after: Map<string, Entry>, written: Set<string>): string {
  const keys = [...after.keys()];
  const counts = {
    added: keys.filter((key) => !before.has(key)).length,
    renewed: keys.filter((key) => before.has(key) && written.has(key)).length,
    removed: [...before.keys()].filter((key) => !after.has(key)).length,
    kept: keys.filter((key) => before.has(key) && !written.has(key)).length,
  };
  const stale = [...after].filter(([key, entry]) => !written.has(key) && isStale(entry)).length;
  return (
    Object.entries(counts)
      .flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []))
      .join(', ') +
    (stale > 0
      ? `. The source of ${counted(stale, 'translation')} by a person has changed: see tsuji check`
      : '')
  );
}

export async function workOn(file: SourceFile, options: RerunOptions): Promise<Work | Outcome> {
  const { out, format, document: source } = file;
  if (isStream(out))
    return { document: source, save: (bytes) => writeAtomically(out, bufferOf(bytes)).then(() => 'written') };
  const destination = await destinationOf(file, options);
  const { graft } = (format && (await loadFormat(format))) ?? {};
  if (!format || !graft) return wholeFile(file, destination, options);

  const { record, write } = destination;
  const others = isMultilingual(format) ? destination.others : [];
  const [other] = isMultilingual(format) ? [] : destination.others;
  if (other && !destination.isMachines)
    throw new UserError(`${out} is a translation into ${other.to}, not ${options.to}. Choose another --out`);
  const old = other ? undefined : destination.old;
  const reading = readingOf(format, out, options);
  const sources = byKey(source.segments);
  const read = async (bytes: Uint8Array): Promise<Map<string, Entry>> =>
    entriesOf(format, sources, (await extractTranslation(bytes, format, reading)).segments, record?.entries);

  const entries = old ? await read(old) : new Map<string, Entry>();
  const isUntouched = !old || (destination.isMachines && others.length === 0);
  // A catalogue's flags are comments in it, which only translating writes.
  const update = {
    format,
    source,
    entries,
    renew: options.renew === true || (isUntouched && format === 'po'),
  };
  const document =
    old && !isUntouched
      ? await grafted({
          ...update,
          sourceBytes: file.bytes,
          old,
          graft,
          options: reading,
          to: options.to,
          note: options.note,
        })
      : rewritten(update);
  return {
    document,
    async save(bytes) {
      const after = await read(bytes).catch((error: unknown) => {
        throw error instanceof UserError
          ? new UserError(`${out} is not written, since it would be broken: ${error.message}`)
          : error;
      });
      if (!isUntouched) refuseLoss(out, entries, after);
      const made = Array.from(after, ([key, { now, made: standing }]): [string, Made] => [
        key,
        document.written.has(key) ? { by: 'machine', ...now } : standing,
      ]);
      const whole: Made = {
        by: isUntouched ? 'machine' : 'person',
        source: digestOf(file.bytes),
        translation: digestOf(bytes),
      };
      const outcome = await write(bytes, { file: whole, entries: new Map(made) }, others);
      if (old && after.size > 0) options.note(`${out}: ${summaryOf(entries, after, document.written)}`);
      return outcome;
    },
  };
}
