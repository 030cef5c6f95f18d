/** Out to a CAT tool, and back. */
import { UserError } from '../../../base/errors.ts';
import {
  type Document,
  type DocumentOptions,
  needsTranslation,
  type Segment,
  type SegmentTranslation,
} from '../../document.ts';
import { DOCUMENT_FORMATS, type DocumentFormat, extractDocument, isBilingual } from '../../index.ts';
import { extract as extractLines } from '../../prose/lines.ts';
import { fitJob } from './fit.ts';
import type { Job } from './read.ts';
import { type JobOptions, writeJob } from './write.ts';

export { type Job, readJob } from './read.ts';
export { type JobOptions, writeJob };

/** The same segments, whose translations are merged into a job and not into their file. */
export const asJob = ({ segments }: Document, options: JobOptions): Document => ({
  segments,
  merge: (translations) => new TextEncoder().encode(writeJob(segments, translations, options)),
});

/** The format in which the job's document was read, if the job still says. */
export function formatOfJob(job: Job): DocumentFormat | 'text' | undefined {
  if (job.format === 'text' || job.format === 'lines') return 'text';
  return DOCUMENT_FORMATS.find((format) => format === job.format);
}

export interface MergedJob {
  bytes: Uint8Array;
  segments: Segment[];
  translations: (SegmentTranslation | undefined)[];
  /** Those that the job leaves untranslated, wholly or in part. */
  untranslated: Segment[];
}

/** The document with the job's translations in it. */
export async function mergeJob(
  bytes: Uint8Array,
  format: DocumentFormat | 'text',
  job: Job,
  options: Omit<DocumentOptions, 'from' | 'to'>,
): Promise<MergedJob> {
  const { name } = options;
  if (format === 'xliff') throw new UserError(`${name} is XLIFF. Give the document first, and then its job`);
  if (!job.from || !job.to)
    throw new UserError(
      `${job.name} does not name both languages. Give its <file> a source-language and a target-language`,
    );
  const reading = { ...options, from: job.from, to: job.to };
  const document =
    format === 'text' ? extractLines(bytes, reading) : await extractDocument(bytes, format, reading);
  const { segments } = document;
  const translations = fitJob(job, segments, { name, isBilingual: format !== 'text' && isBilingual(format) });
  const partial = new Set(job.units.filter(({ isPartial }) => isPartial).map(({ id }) => Number(id) - 1));
  const untranslated = segments.filter(
    (segment, at) => needsTranslation(segment) && (!translations[at] || partial.has(at)),
  );
  return { bytes: document.merge(translations), segments, translations, untranslated };
}
