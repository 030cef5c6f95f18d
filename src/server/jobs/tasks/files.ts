/** A job's files, and the rows that are made of them. */
import { errorAt, UserError } from '../../../base/errors.ts';
import type { Side } from '../../../check/check.ts';
import { readSides } from '../../../check/sides.ts';
import type { Document, DocumentOptions, Segment } from '../../../documents/document.ts';
import { confirmedFormatOf, type DocumentFormat, extractDocument } from '../../../documents/index.ts';
import { extract as extractLines } from '../../../documents/prose/lines.ts';
import { extensionOf, refuseStructured } from '../../../documents/unknown-files.ts';
import { show } from '../../../documents/xliff/job/shown.ts';
import { countWords } from '../../../report/units.ts';
import {
  type Code,
  type Inline,
  isCode,
  joinText,
  mapCodes,
  writeInlines,
} from '../../../text/frame/inline.ts';
import type { Translator } from '../../../translate/translator.ts';
import { LIMITS } from '../../limits.ts';
import type { JobHeader } from '../schemas.ts';
import { LINES, type Row, toPieces, wording } from '../shared/pieces.ts';

export type JobFile = JobHeader['files'][number] & { bytes: Uint8Array };
export type Upload = Omit<JobFile, 'format'>;

const LONGEST_ROW = 100_000;

export async function extractFile(
  { bytes, format, ...file }: JobFile,
  options: Pick<DocumentOptions, 'from' | 'to' | 'note' | 'linked'>,
): Promise<Document> {
  return format === LINES
    ? extractLines(bytes, { ...file, ...options })
    : extractDocument(bytes, format as DocumentFormat, { ...file, ...options });
}

function formatOf({ name, bytes }: Upload, from: string): string {
  const format = confirmedFormatOf(name, bytes);
  if (format) return format;
  refuseStructured(name, bytes, { from, toInsist: 'To translate its lines all the same, paste them' });
  if (['txt', from.toLowerCase()].includes(extensionOf(name))) return LINES;
  throw new UserError(`${name}: this kind of file is not supported. If it is plain text, paste it`);
}

/** The source's codes, any further ones that the file's own translation has, and the placeholders. */
function tagsOf({ source, target = [] }: Segment, { pieces }: Pick<Side, 'pieces'>): Code[] {
  const codes = source.filter(isCode);
  const known = new Set(codes.map(({ markup }) => markup));
  const placeholders = pieces
    .filter(({ kind }) => kind === 'directive' || kind === 'tag' || kind === 'entity')
    .map(({ text }): Code => ({ role: 'word', markup: text, literal: true }));
  return [...codes, ...target.filter(isCode).filter(({ markup }) => !known.has(markup)), ...placeholders];
}

/** Most segments are only words, and reading those as the checker does would take most of a job's opening. */
function readSource({ source, syntax }: Segment): Pick<Side, 'pieces' | 'bare'> {
  const text = writeInlines(source);
  const isWords = !source.some(isCode) && !/[%$&<{\\#~]/.test(text);
  return isWords ? { pieces: [], bare: text } : readSides(source, '', syntax).source;
}

export function rowOf(segment: Segment, file: number): Row {
  const { source, target, ...rest } = segment;
  const read = readSource(segment);
  const tags = tagsOf(segment, read);
  const piecesOf = (inlines: Inline[]): Row['source'] =>
    toPieces(joinText(mapCodes(show(segment, inlines), (code) => (code.literal ? code.markup : code))), tags);
  const row = { ...rest, file, tags, source: piecesOf(source), first: 0, words: 0 };
  const words = countWords(read.bare);
  return { ...row, given: target && piecesOf(target), words };
}

function findRepetitions(rows: Row[]): void {
  const firsts = new Map<string, number>();
  rows.forEach((row, at) => {
    // A translation fits another row only if its tags mean the same there.
    const tags = row.tags.map(({ role, literal, markup }) => (literal ? markup : role));
    const key = JSON.stringify([row.source, tags, row.sense, row.syntax]);
    row.first = firsts.get(key) ?? at;
    firsts.set(key, row.first);
  });
}

/** `kept` has the places of the uploads that could be read. */
export async function readJob(
  translator: Translator,
  { uploads, isPasted }: { uploads: Upload[]; isPasted: boolean },
): Promise<Pick<JobHeader, 'files' | 'notes'> & { rows: Row[]; kept: number[] }> {
  const { from, to } = translator.manifest;
  const [files, kept, rows, notes]: [JobHeader['files'], number[], Row[], string[]] = [[], [], [], []];
  for (const [at, upload] of uploads.entries()) {
    let segments: Segment[];
    try {
      const format = isPasted ? LINES : formatOf(upload, from);
      ({ segments } = await extractFile(
        { ...upload, format },
        { from, to, note: (note) => notes.push(note) },
      ));
      const long = segments.find(({ source }) => writeInlines(source).length > LONGEST_ROW);
      if (long)
        throw errorAt(
          upload.name,
          long.line,
          `a segment may have at most ${LONGEST_ROW} characters. Split it`,
        );
      files.push({ name: upload.name, encoding: upload.encoding, format });
    } catch (error) {
      if (!(error instanceof UserError) || uploads.length === 1) throw error;
      notes.push(`Left out: ${error.message}`);
      continue;
    }
    if (rows.length + segments.length > LIMITS.jobRows)
      throw new UserError(`a job may have at most ${LIMITS.jobRows} segments. Split it`);
    for (const segment of segments) rows.push(rowOf(segment, kept.length));
    kept.push(at);
  }
  if (rows.length === 0)
    throw new UserError(['There is nothing to translate.', ...notes.slice(0, 5)].join('\n'));
  findRepetitions(rows);
  const warning = translator.languageWarning(rows.map((row) => wording(row.source, row)));
  return { files, kept, rows, notes: warning ? [warning, ...notes] : notes };
}
