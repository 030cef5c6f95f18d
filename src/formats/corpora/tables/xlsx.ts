import { buffer } from 'node:stream/consumers';
import { UserError } from '../../../base/errors.ts';
import { readBytes } from '../../../io/text-file.ts';
import { type CorpusOptions, isBlank } from '../sides.ts';
import { headedColumns, type Table } from './table.ts';

/** The library holds a whole workbook in memory. */
const MAX_BYTES = 200e6;
/** Its XML is read as strings, which end at about 537 million characters. */
const MAX_UNPACKED_BYTES = 500e6;

async function checkSize(path: string, bytes: Buffer): Promise<void> {
  if (bytes.length > MAX_BYTES) throw new UserError(`${path} is over ${MAX_BYTES / 1e6} MB. Save it as CSV`);
  const { unzipSync } = await import('fflate');
  let unpacked = 0;
  // This reads the list of parts, and unpacks none.
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(?:xml|rels)$/.test(name)) unpacked += originalSize;
      return false;
    },
  });
  if (unpacked > MAX_UNPACKED_BYTES)
    throw new UserError(`${path} unpacks to over ${MAX_UNPACKED_BYTES / 1e6} MB. Save it as CSV`);
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/T00:00:00.000Z$/, '');
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/** The sheets that hold anything. */
export async function xlsxTables(path: string): Promise<Table[]> {
  const { default: readSheets } = await import('read-excel-file/node');
  const bytes = await buffer(readBytes(path));
  const sheets = await checkSize(path, bytes)
    .then(() => readSheets(bytes, { parseNumber: (digits) => digits }))
    .catch((error: unknown) => {
      if (error instanceof UserError) throw error;
      const cause = error instanceof Error ? ` (${error.message})` : '';
      throw new UserError(`${path} is damaged, has a password, or is not an .xlsx workbook${cause}`);
    });
  return sheets
    .filter(({ data }) => data.some((row) => !row.map(cellText).every(isBlank)))
    .map(({ sheet, data }) => ({
      name: `${path}, sheet "${sheet}"`,
      rowCount: data.length,
      row: (index) => data[index].map(cellText),
    }));
}

/** Where some sheets have a header for the two languages, the others are notes or other languages. */
export function chooseSheets(sheets: Table[], options: CorpusOptions): Table[] {
  if (sheets.length < 2) return sheets;
  const headed = sheets.filter((sheet) => headedColumns(sheet, options));
  const chosen = headed.length > 0 ? headed : sheets;
  for (const sheet of sheets.filter((other) => !chosen.includes(other))) {
    options.note?.(`${sheet.name}: left out, as it has no header for ${options.from} and ${options.to}`);
  }
  return chosen;
}
