import { buffer } from 'node:stream/consumers';
import { UserError } from '../../../../base/errors.ts';
import { readBytes } from '../../../../io/text-file.ts';
import type { CorpusOptions } from '../../sides.ts';
import { headedColumns, type Table } from '../table.ts';

const MAX_BYTES = 200e6;

/** The sheets that hold anything. */
export async function xlsxTables(path: string): Promise<Table[]> {
  const bytes = await buffer(readBytes(path));
  if (bytes.length > MAX_BYTES) throw new UserError(`${path} is over ${MAX_BYTES / 1e6} MB. Save it as CSV`);
  const { WorkbookReader } = await import('./sheets.ts');
  return new WorkbookReader(path, bytes).tables();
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
