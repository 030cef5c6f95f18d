/** Files that hold both languages. */
import { UserError } from '../../base/errors.ts';
import type { PackedLines } from '../../base/lines.ts';
import { XLIFF_EXTENSIONS } from '../../documents/index.ts';
import { extensionOf } from '../../documents/unknown-files.ts';
import { readSegments } from '../../io/aligned-lines.ts';
import type { ReadOptions } from '../../io/text-file.ts';
import { readCsv } from './tables/csv.ts';
import { readMoUnits, readPoUnits } from './units/gettext.ts';
import { PairCollector } from './pairs.ts';
import { type CorpusOptions, OtherLanguagesError, type Sides } from './sides.ts';
import { readTable, type Table } from './tables/table.ts';
import { readTmx } from './units/tmx.ts';
import { tsvTable } from './tables/tsv.ts';
import { unreviewedRows } from './translations/unreviewed.ts';
import type { Unit } from './units/units.ts';
import { readXliff } from './units/xliff.ts';
import { chooseSheets, xlsxTables } from './tables/xlsx/index.ts';

export type Format =
  | { units: (path: string, options: ReadOptions) => AsyncIterable<Unit[]>; hint?: string }
  | { tables: (path: string, options: ReadOptions) => Promise<Table[]> };

const GETTEXT_HINT = '. Originals count as English unless the header has X-Source-Language';

const FORMATS: [extensions: string, format: Format][] = [
  ['tmx', { units: readTmx }],
  [XLIFF_EXTENSIONS.join(' '), { units: readXliff }],
  ['po', { units: readPoUnits, hint: GETTEXT_HINT }],
  ['mo gmo', { units: readMoUnits, hint: GETTEXT_HINT }],
  ['csv', { tables: async (path, options) => [await readCsv(path, options)] }],
  ['tsv tab', { tables: async (path, options) => [await tsvTable(path, await readSegments(path, options))] }],
  ['xlsx xlsm', { tables: xlsxTables }],
];

/** Read as plain lines, these would train a model on markup. */
const NOT_PLAIN_TEXT = [
  'tbx pot xls ods json jsonl parquet xml sgm sgml html htm srt vtt doc docx odt rtf pdf',
  'sdltm sdltb sdlppx sdlrpx mqxlz zip tar tgz bz2 xz zst 7z',
].flatMap((names) => names.split(' '));

/** The extension of what a file holds: a corpus may be gzipped. */
export const unzippedExtension = (path: string): string => extensionOf(path.replace(/\.gz$/i, ''));
export const isTsvName = (path: string): boolean => ['tsv', 'tab'].includes(unzippedExtension(path));
export const isNotPlainText = (path: string): boolean => NOT_PLAIN_TEXT.includes(unzippedExtension(path));

export function formatOf(path: string): Format | undefined {
  return FORMATS.find(([extensions]) => extensions.split(' ').includes(unzippedExtension(path)))?.[1];
}

export function refuseOtherFormat(path: string): void {
  if (!isNotPlainText(path)) return;
  throw new UserError(
    `${path}: cannot read a corpus from a .${unzippedExtension(path)} file. ` +
      'Give TMX, XLIFF, PO, MO, CSV, TSV or xlsx, or one text file for each language',
  );
}

export async function addFile(
  pairs: PairCollector,
  path: string,
  format: Format,
  options: CorpusOptions,
): Promise<void> {
  if ('units' in format) return pairs.addUnits(path, format.units(path, options), format.hint);
  const tables = chooseSheets(await format.tables(path, options), options);
  const sheets = tables.map((table) => readTable(table, options));
  const hasText = (side: PackedLines): boolean => side.filledLength > 0;
  if (sheets.length > 0 && sheets.every(({ source, targets }) => hasText(source) !== hasText(targets[0]))) {
    throw new OtherLanguagesError(`${path} has text for only one language. Give each language a column`);
  }
  const isUnreviewed = await unreviewedRows(path, options);
  for (const sides of sheets) pairs.addRows(path, sides, isUnreviewed);
}

export async function readBilingual(path: string, format: Format, options: CorpusOptions): Promise<Sides> {
  const pairs = new PairCollector(options);
  await addFile(pairs, path, format, options);
  pairs.report(path);
  return { source: pairs.source, targets: pairs.targets, placed: pairs.placed, labels: pairs.labels };
}
