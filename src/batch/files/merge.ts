/** `tsuji merge`, as the library has it. */
import { existsSync } from 'node:fs';
import { checkSegments, type SegmentFlag } from '../../check/segments.ts';
import type { DocumentOptions } from '../../documents/document.ts';
import type { DocumentFormat } from '../../documents/index.ts';
import { refuseMislabelled } from '../../documents/output-name.ts';
import { formatOfJob, mergeJob, readJob } from '../../documents/xliff/job/index.ts';
import { writeAtomically } from '../../io/atomic-file.ts';
import { asPrivateAs, UNLIMITED } from '../../io/permissions.ts';
import { inputName } from '../../io/text-file.ts';
import { refuseOverwrite } from '../../store/destination.ts';
import { formatOfFile } from '../file-format.ts';
import { readDocumentBytes } from '../../io/document-file.ts';
import { writeRecords } from '../../store/translation-record.ts';
import { recordsAfterMerge } from './merge-record.ts';
import { isStream } from './output.ts';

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
  const source = await readDocumentBytes(path);
  const merged = await mergeJob(source, format, job, {
    name: inputName(path),
    encoding,
    note,
  });
  const { from, to } = job;
  const records =
    !isStream(out) && (await recordsAfterMerge({ source, out, format, merged }, { from, to, encoding }));
  const inputs = [path, jobPath].filter((input) => input !== '-');
  await writeAtomically(
    out,
    new Uint8Array(merged.bytes).buffer,
    out === '-' || existsSync(out) ? UNLIMITED : asPrivateAs(inputs, out),
  );
  if (records) await writeRecords(out, records);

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
