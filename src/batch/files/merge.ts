/** `tsuji merge`, as the library has it. */
import { existsSync, statSync } from 'node:fs';
import { UserError } from '../../base/errors.ts';
import { checkSegments, type SegmentFlag } from '../../check/segments.ts';
import type { DocumentOptions } from '../../documents/document.ts';
import { type DocumentFormat, loadFormat } from '../../documents/index.ts';
import { refuseMislabelled } from '../../documents/output-name.ts';
import { formatOfJob, type MergedJob, mergeJob, readJob } from '../../documents/xliff/job/index.ts';
import { counted, listed } from '../../formats/corpora/sides.ts';
import { writeAtomically } from '../../io/atomic-file.ts';
import { asPrivateAs, UNLIMITED } from '../../io/permissions.ts';
import { inputName } from '../../io/text-file.ts';
import { refuseOverwrite } from '../../store/destination.ts';
import { formatOfFile } from '../file-format.ts';
import { readDocumentBytes } from '../../io/document-file.ts';
import { byKey, entriesOf, type Entry, extractTranslation, readingOf } from './entries.ts';
import { readRecord } from '../../store/translation-record.ts';

export interface MergeOptions extends Pick<DocumentOptions, 'encoding' | 'note'> {
  /** A file, or `-` for standard output. */
  out: string;
  /** By default, the one in which the job was made. */
  format?: DocumentFormat | 'text';
}

export interface MergeReport {
  /** Counts of segments. Drafts are merged too, though nobody has approved them. */
  approved: number;
  drafts: number;
  /** The lines of the document whose segments the job leaves untranslated, wholly or in part. */
  untranslated: number[];
  /** What the checks that need no model find in the translations. */
  flags: SegmentFlag[];
}

/** Only an approved translation may replace one that a person has made in the resource file at `out`. */
async function refuseToReplace(
  out: string,
  format: DocumentFormat,
  merged: MergedJob,
  options: Omit<DocumentOptions, 'name'>,
): Promise<void> {
  if (!(await loadFormat(format)).graft || !existsSync(out) || statSync(out).size === 0) return;
  const sources = byKey(merged.segments);
  const record = readRecord(out, options.to);
  const read = async (bytes: Uint8Array): Promise<Map<string, Entry>> => {
    const { segments } = await extractTranslation(bytes, format, readingOf(format, out, options));
    return entriesOf(format, sources, segments, record?.entries);
  };
  const [before, after] = [await read(await readDocumentBytes(out)), await read(merged.bytes)];
  const approved = byKey(merged.segments.filter((_, at) => merged.translations[at]?.reviewed));
  const lost = [...before].flatMap(([key, { made, now }]) =>
    made.by === 'person' && !approved.has(key) && after.get(key)?.now.translation !== now.translation
      ? key
      : [],
  );
  if (lost.length > 0) {
    throw new UserError(
      `${out} has ${counted(lost.length, 'translation')} that the job would replace with no approved one: ${listed(lost, 3)}. Choose another --out, or delete it`,
    );
  }
}

/** Writes the document at `path` with the translations of the XLIFF job that was made from it. */
export async function mergeFile(
  path: string,
  jobPath: string,
  { out, encoding, note, ...given }: MergeOptions,
): Promise<MergeReport> {
  refuseOverwrite(out, [path, jobPath]);
  const job = readJob(await readDocumentBytes(jobPath), inputName(jobPath));
  const own = await formatOfFile(path);
  // Any file may have been read as lines or paragraphs. Otherwise its extension knows best.
  const made = formatOfJob(job);
  const format = given.format ?? (made === 'text' || made === 'paragraphs' ? made : (own ?? made ?? 'text'));
  refuseMislabelled({ source: path, format, out, to: job.to });
  const merged = await mergeJob(await readDocumentBytes(path), format, job, {
    name: inputName(path),
    encoding,
    note,
  });
  const { from, to } = job;
  if (format !== 'text') await refuseToReplace(out, format, merged, { from, to, encoding });
  const inputs = [path, jobPath].filter((input) => input !== '-');
  await writeAtomically(
    out,
    new Uint8Array(merged.bytes).buffer,
    out === '-' || existsSync(out) ? UNLIMITED : asPrivateAs(inputs, out),
  );

  const { segments, translations, untranslated } = merged;
  const pairs = segments.flatMap((segment, at) =>
    translations[at] ? { ...segment, target: translations[at].inlines } : [],
  );
  const approved = translations.filter((translation) => translation?.reviewed).length;
  return {
    approved,
    drafts: pairs.length - approved,
    untranslated: untranslated.map(({ line }) => line),
    flags: checkSegments(pairs, { from, to }),
  };
}
