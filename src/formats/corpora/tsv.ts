import { Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { UserError } from '../../base/errors.ts';
import { readSegments } from '../aligned-lines.ts';
import { inputName } from '../lines.ts';
import { type CorpusOptions, isBlank, sample, type Sides } from './sides.ts';
import { readTable } from './table.ts';

const OTHER_SEPARATORS = [
  ['"|||"', /\|\|\|/],
  ['"|"', /\|/],
  ['semicolons', /;/],
  ['commas', /,/],
  ['runs of spaces', / {2}/],
] as const;

function mostlyHold(lines: readonly string[], separator: RegExp): boolean {
  const filled = sample(lines.filter((line) => !isBlank(line)));
  return 2 * filled.filter((line) => separator.test(line)).length > filled.length;
}

export const looksLikeTsv = (lines: readonly string[]): boolean => mostlyHold(lines, /\S\t+ *\S/);

function refuseOtherSeparator(name: string, lines: readonly string[]): void {
  if (lines.every(isBlank) || mostlyHold(lines, /\t/)) return;
  const found = OTHER_SEPARATORS.find(([, separator]) => mostlyHold(lines, separator))?.[0];
  if (!found && lines.some((line) => line.includes('\t'))) return;
  throw new UserError(
    `${name} has no tabs between its columns${found ? `; it seems to use ${found}` : ''}. ` +
      'Save it as tab-separated text, or give one file for each language',
  );
}

/**
 * In a corpus, quotation marks are text, but a spreadsheet wraps cells in them. These are the unwrapped
 * rows if the whole file is quoted by the rules, and in a way that prose is not.
 */
async function spreadsheetRows(lines: readonly string[]): Promise<string[][] | undefined> {
  if (!lines.some((line) => line.startsWith('"') || line.includes('\t"'))) return undefined;
  const seen = { escape: false, quotedTab: false, quotedComma: false, bareComma: false, bareText: false };
  const parser = parse({
    delimiter: '\t',
    record_delimiter: '\n',
    relax_column_count: true,
    cast: (cell, { quoting }) => {
      if (quoting) seen.escape ||= /["\n]/.test(cell);
      if (quoting) seen.quotedTab ||= cell.includes('\t') && cell.includes('\n');
      if (!quoting) seen.bareText ||= /\p{L}/u.test(cell);
      seen[quoting ? 'quotedComma' : 'bareComma'] ||= cell.includes(',');
      return cell.replaceAll('\n', ' ');
    },
  });
  const rows: string[][] = [];
  try {
    for await (const row of Readable.from(withLineEnds(lines)).pipe(parser)) rows.push(row as string[]);
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
  // A cell holding both tabs and line ends is a quotation that runs over several rows.
  const wrapped = seen.escape || !seen.bareText || (seen.quotedComma && !seen.bareComma);
  return wrapped && !seen.quotedTab ? rows : undefined;
}

function* withLineEnds(lines: readonly string[]): Generator<string> {
  for (const line of lines) yield `${line}\n`;
}

export async function parseTsv(path: string, lines: string[], options: CorpusOptions): Promise<Sides> {
  const name = inputName(path);
  const rows = await spreadsheetRows(lines);
  refuseOtherSeparator(name, rows?.map((row) => row.join('\t')) ?? lines);
  const row = (index: number): string[] => rows?.[index] ?? lines[index].split('\t');
  return readTable({ name, rowCount: (rows ?? lines).length, row }, options);
}

export async function readTsv(path: string, options: CorpusOptions): Promise<Sides> {
  return parseTsv(path, await readSegments(path, options), options);
}
