import { buffer } from 'node:stream/consumers';
import { UserError } from '../../../base/errors.ts';
import { decode } from '../../../documents/encoding.ts';
import { DECLARATION, elementParser, type XmlElement } from '../../../documents/xml/tree.ts';
import { readBytes } from '../../../io/text-file.ts';
import { type CorpusOptions, isBlank } from '../sides.ts';
import { headedColumns, type Table } from './table.ts';

/** The library holds a whole workbook in memory. */
const MAX_BYTES = 200e6;

/** It fills in every cell between A1 and the last one. */
const MAX_CELLS = 50e6;

/** Refuses XML that nests too deep, and a sheet that reaches too far. */
function checkShape(name: string, bytes: Uint8Array): void {
  let [rows, columns] = [0, 0];
  const measure = ({ name: tag, parent }: XmlElement): boolean => {
    const address = (tag === 'v' || tag === 'is') && parent?.attributes.r;
    if (!address) return false;
    const letters = address.replace(/\d+$/, '');
    rows = Math.max(rows, Number(address.slice(letters.length)));
    columns = Math.max(
      columns,
      Array.from(letters).reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0),
    );
    if (rows * columns <= MAX_CELLS) return false;
    throw new UserError(
      `${name}: with cell ${address} the sheet spans over ${MAX_CELLS / 1e6} million cells. Clear stray cells, or save it as CSV`,
    );
  };
  const write = elementParser(name, measure, () => undefined);
  write(decode(bytes, DECLARATION, { name }).text);
  write(null);
}

/** The workbook's XML alone, once it has passed the limits. The library believes whatever sizes a zip states. */
async function vetted(path: string, bytes: Buffer): Promise<Buffer> {
  if (bytes.length > MAX_BYTES) throw new UserError(`${path} is over ${MAX_BYTES / 1e6} MB. Save it as CSV`);
  const { readZip, unpack, writeZip } = await import('../../../documents/zipped/zip.ts');
  const members = readZip(path, bytes).filter(({ name }) => /\.(?:xml|rels)$/.test(name));
  for (const member of members) checkShape(`${path}, ${member.name}`, unpack(path, member));
  return Buffer.from(writeZip(members).buffer);
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/T00:00:00.000Z$/, '');
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/** The sheets that hold anything. */
export async function xlsxTables(path: string): Promise<Table[]> {
  const { default: readSheets } = await import('read-excel-file/node');
  const bytes = await buffer(readBytes(path));
  const sheets = await vetted(path, bytes)
    .then((workbook) => readSheets(workbook, { parseNumber: (digits) => digits }))
    .catch((error: unknown) => {
      if (error instanceof UserError) throw error;
      const cause = error instanceof Error ? ` (${error.message})` : '';
      throw new UserError(`${path} is damaged, or is not an .xlsx workbook${cause}`);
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
