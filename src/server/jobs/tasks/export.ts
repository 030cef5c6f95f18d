/** A job as files again. */
import { zipSync } from 'fflate';
import { UserError } from '../../../base/errors.ts';
import type { Segment, SegmentTranslation } from '../../../documents/document.ts';
import { Links, mayHoldLinks } from '../../../documents/prose/links.ts';
import { restore } from '../../../documents/xliff/job/shown.ts';
import { writeJob } from '../../../documents/xliff/job/write.ts';
import { formatTmx } from '../../../formats/corpora/index.ts';
import type { Translator } from '../../../translate/translator.ts';
import type { ArgumentsOf } from '../../api.ts';
import { translatedName } from '../../workers/documents.ts';
import type { JobHeader } from '../schemas.ts';
import { lessonOf, type Row, samePieces, tagFault, toInlines } from '../shared/pieces.ts';
import { extractFile, type JobFile, rowOf } from './files.ts';

type ShownRow = Row & ArgumentsOf<'exportJob'>['rows'][number];

export interface Export {
  header: JobHeader;
  files: JobFile[];
  rows: ShownRow[];
  format: ArgumentsOf<'exportJob'>['format'];
}

/** With the segments' own codes, which a format may know by their identity. */
function translationsOf(
  segments: Segment[],
  rows: ShownRow[],
  name: string,
): (SegmentTranslation | undefined)[] {
  const read = segments.map(rowOf);
  if (read.length !== rows.length || read.some(({ source }, at) => !samePieces(source, rows[at].source))) {
    throw new UserError(
      `this tsuji reads ${name} differently from the one that made the job. Open the file again as a new job: the model has learnt what you confirmed`,
    );
  }
  return rows.map(({ source, given, target, confirmed, words }, at) => {
    if (given && !confirmed && samePieces(given, target)) return undefined;
    const isSame = samePieces(source, target);
    return {
      inlines: isSame ? segments[at].source : restore(segments[at], toInlines(target, read[at].tags)),
      copied: isSame && !given && !confirmed && words === 0,
      reviewed: confirmed,
    };
  });
}

async function writeFile(
  file: JobFile,
  rows: ShownRow[],
  { header: { from, to }, format }: Export,
  { notes, links }: { notes: string[]; links: Links },
): Promise<[name: string, bytes: Uint8Array]> {
  // What is noted on reading it has been said already.
  let isRead = false;
  const document = await extractFile(file, {
    from,
    to,
    linked: links.into(file.name),
    note: (note) => isRead && notes.push(note),
  });
  isRead = true;
  const translations = translationsOf(document.segments, rows, file.name);
  if (format === 'document' || file.format === 'xliff') return [file.name, document.merge(translations)];
  const options = { name: file.name.replace(/^.*\//s, ''), format: file.format, from, to };
  const all = document.segments.map(
    ({ target }, at) => translations[at] ?? (target && { inlines: target, reviewed: true }),
  );
  return [`${file.name}.xlf`, Buffer.from(writeJob(document.segments, all, options))];
}

export async function exportJob(
  _: Translator,
  job: Export,
): Promise<{ name: string; bytes: Uint8Array; notes: string[] }> {
  const { header, files, rows, format } = job;
  const notes: string[] = [];
  if (format === 'tmx') {
    const pairs = rows.flatMap((row) => (row.confirmed && lessonOf(row, row.target)) || []);
    if (pairs.length === 0)
      throw new UserError('A TMX file holds the confirmed rows, and there are none yet');
    return { name: `${header.name}.tmx`, bytes: Buffer.from(formatTmx(pairs, header)), notes };
  }
  const byFile = files.map((): ShownRow[] => []);
  rows.forEach((row, at) => {
    const fault = row.locked ? undefined : tagFault(row, row.target);
    if (fault) throw new UserError(`Row ${at + 1} ${fault}. Mend it, and download again`);
    byFile[row.file].push(row);
  });
  const links = new Links();
  for (const file of files) if (mayHoldLinks(file.name)) links.add(file.bytes, file);
  const written: [string, Uint8Array][] = [];
  for (const [at, file] of files.entries())
    written.push(await writeFile(file, byFile[at], job, { notes, links }));
  if (written.length > 1) {
    // They keep their names, so unpacking them must not put them in the originals' place.
    const members = written.map(([name, bytes]) => [`${header.to}/${name}`, bytes] as const);
    return { name: `${header.name}.${header.to}.zip`, bytes: zipSync(Object.fromEntries(members)), notes };
  }
  const [[name, bytes]] = written;
  return { name: translatedName(name.replace(/^.*\//s, ''), header.to), bytes, notes };
}
