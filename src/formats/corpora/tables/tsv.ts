import { CsvError } from 'csv-parse';
import { UserError } from '../../../base/errors.ts';
import { type LineList, PackedLines } from '../../../base/lines.ts';
import { inputName } from '../../../io/text-file.ts';
import { parseLines } from './csv.ts';
import { PackedRows } from './packed-rows.ts';
import { type CorpusOptions, isBlank, sample, type Sides } from '../sides.ts';
import { readTable, type Table } from './table.ts';

const OTHER_SEPARATORS = [
  ['"|||"', /\|\|\|/],
  ['"|"', /\|/],
  ['semicolons', /;/],
  ['commas', /,/],
  ['runs of spaces', / {2}/],
] as const;

function mostlyHold(lines: LineList, separator: RegExp): boolean {
  const filled = sample(lines.filter((line) => !isBlank(line)));
  return 2 * filled.filter((line) => separator.test(line)).length > filled.length;
}

export const looksLikeTsv = (lines: LineList): boolean => mostlyHold(lines, /\S\t+ *\S/);

/** What messages call the separator that most lines hold, if it is not a tab. */
export const otherSeparator = (lines: LineList): string | undefined =>
  OTHER_SEPARATORS.find(([, separator]) => mostlyHold(lines, separator))?.[0];

function refuseOtherSeparator(name: string, lines: LineList): void {
  if (mostlyHold(lines, /\t/) || lines.findIndex((line) => !isBlank(line)) < 0) return;
  const found = otherSeparator(lines);
  if (!found && lines.findIndex((line) => line.includes('\t')) >= 0) return;
  throw new UserError(
    `${name} has no tabs between its columns${found ? `; it seems to use ${found}` : ''}. ` +
      'Save it as tab-separated text, or give one file for each language',
  );
}

/**
 * In a corpus, quotation marks are text, but a spreadsheet wraps cells in them. These are the unwrapped
 * rows if the whole file is quoted by the rules, and in a way that prose is not.
 */
async function spreadsheetRows(lines: PackedLines): Promise<PackedRows | undefined> {
  if (lines.findIndex((line) => line.startsWith('"') || line.includes('\t"')) < 0) return undefined;
  const seen = { escape: false, quotedTab: false, quotedComma: false, bareComma: false, bareText: false };
  const parser = parseLines(lines, {
    delimiter: '\t',
    cast: (cell, { quoting }) => {
      if (quoting) seen.escape ||= /["\n]/.test(cell);
      if (quoting) seen.quotedTab ||= cell.includes('\t') && cell.includes('\n');
      if (!quoting) seen.bareText ||= /\p{L}/u.test(cell);
      seen[quoting ? 'quotedComma' : 'bareComma'] ||= cell.includes(',');
      return cell.replace(/[\t\n]/g, ' ');
    },
  });
  const rows = new PackedRows();
  try {
    for await (const row of parser) rows.push(row as string[]);
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
  // A cell holding both tabs and line ends is a quotation that runs over several rows.
  const wrapped = seen.escape || !seen.bareText || (seen.quotedComma && !seen.bareComma);
  return wrapped && !seen.quotedTab ? rows : undefined;
}

/** The cells of a line, if marks round a whole cell hold its tabs together. */
function cellsWithQuotedTabs(line: string): string[] {
  if (!line.includes('"')) return line.split('\t');
  const unwrap = (cell: string, inside: string): string =>
    inside.includes('\t') ? inside.replaceAll('\t', ' ').replaceAll('""', '"') : cell;
  return line.replace(/(?<=^|\t)"((?:[^"]|"")*)"(?=\t|$)/g, unwrap).split('\t');
}

/** A quotation can also open in one cell and close in the next, so a tab is quoted only if its row then has the usual width. */
function rowsOfLines(lines: PackedLines): (index: number) => string[] {
  const widths = sample(lines).map((line) => cellsWithQuotedTabs(line).length);
  const votes = (width: number): number => widths.filter((other) => other === width).length;
  const usual = [...new Set(widths)].filter((width) => width > 1).sort((a, b) => votes(b) - votes(a))[0];
  return (index) => {
    const cells = cellsWithQuotedTabs(lines.at(index));
    return cells.length === usual ? cells : lines.at(index).split('\t');
  };
}

export async function tsvTable(path: string, lines: PackedLines): Promise<Table> {
  const rows = await spreadsheetRows(lines);
  const name = inputName(path);
  return rows?.toTable(name) ?? { name, rowCount: lines.length, row: rowsOfLines(lines) };
}

function* unwrapped(table: Table): Iterable<string> {
  for (let row = 0; row < table.rowCount; row++) yield table.row(row).join('\t');
}

/** Blank rows keep their places. */
export async function parseTsv(path: string, lines: PackedLines, options: CorpusOptions): Promise<Sides> {
  const table = await tsvTable(path, lines);
  const unquoted = table.rowCount === lines.length ? lines : new PackedLines(unwrapped(table));
  refuseOtherSeparator(table.name, unquoted);
  return readTable(table, options);
}
