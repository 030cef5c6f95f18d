import { extname } from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { CorpusOptions, Sides } from './sides.ts';
import { readTsv } from './tsv.ts';

type Reader = (path: string, options: CorpusOptions) => Promise<Sides>;

/** Formats that hold both languages in one file, by extension. */
const READERS = new Map<string, Reader>([
  ['tsv', readTsv],
  ['tab', readTsv],
]);

/** Read as plain lines, these would train a model on markup. A reader above takes precedence. */
const NOT_PLAIN_TEXT = new Set(
  [
    'tmx tbx xlf xliff sdlxliff mqxliff po pot csv xls xlsx ods json jsonl parquet',
    'xml sgm sgml html htm srt vtt doc docx odt rtf pdf zip tar tgz bz2 xz zst 7z',
  ].flatMap((names) => names.split(' ')),
);

/** The reader for the file's extension, or nothing if it may be plain text. */
export function bilingualReader(path: string): Reader | undefined {
  const extension = extname(path.replace(/\.gz$/i, '')).slice(1).toLowerCase();
  const reader = READERS.get(extension);
  if (reader || !NOT_PLAIN_TEXT.has(extension)) return reader;
  throw new UserError(
    `${path}: cannot read a corpus from a .${extension} file. ` +
      'Save it as tab-separated text (.tsv), or as one text file for each language',
  );
}
