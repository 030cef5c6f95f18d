/** Finds the two languages in rows of cells, whatever kind of file they came from. */
import { errorAt } from '../../base/errors.ts';
import { range } from '../../base/lists.ts';
import { namesLanguage, preferExact, sideOfHeading, spelling } from './language-labels.ts';
import { type CorpusOptions, isBlank, orderByScript, sample, type Sides } from './sides.ts';

export interface Table {
  name: string;
  rowCount: number;
  row(index: number): string[];
}

/** Titles and notes may stand above the header, but no more filled rows than this. */
const HEADER_SEARCH_ROWS = 6;
const MAX_COLUMNS = 256;

function column(table: Table, index: number, firstRow: number): string[] {
  return Array.from(
    { length: table.rowCount - firstRow },
    (_, row) => table.row(firstRow + row)[index] ?? '',
  );
}

function filledRows(table: Table, count: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < table.rowCount && rows.length < count; row++) {
    if (!table.row(row).every(isBlank)) rows.push(row);
  }
  return rows;
}

/** The columns below `row`, if that is a header naming both sides. */
function readUnderHeader(table: Table, row: number, options: CorpusOptions): Sides | undefined {
  const headings = table.row(row).slice(0, MAX_COLUMNS);
  const sides = headings.map((heading) => sideOfHeading(heading, options));
  if (!sides.includes('from') || !sides.includes('to')) return undefined;
  const [source, target] = (['from', 'to'] as const).map((side) => {
    const named = range(sides.length).filter((index) => sides[index] === side);
    const columns = preferExact(named, (index) => headings[index].trim(), options[side]);
    if (columns.length === 1) return column(table, columns[0], row + 1);
    const rivals = columns.map((index) => `"${headings[index]}"`).join(' and ');
    throw errorAt(table.name, row + 1, `the columns ${rivals} could each be ${options[side]}. Rename one`);
  });
  return { source, targets: [target] };
}

/** Reading such a table by position would train on the wrong language. */
function refuseOtherLanguages(table: Table, row: number, options: CorpusOptions): void {
  const languages = table.row(row).slice(0, MAX_COLUMNS).filter(namesLanguage);
  // "No" beside "No" is a sentence pair, not Norwegian twice.
  if (new Set(languages.map(spelling)).size < 2) return;
  const problem = `the header names ${languages.join(' and ')}, not ${options.from} and ${options.to}`;
  throw errorAt(table.name, row + 1, `${problem}. Check --from and --to, or put a header above this row`);
}

/** The first two columns of text, passing over row numbers and empty margins. */
function textColumns(table: Table): number[] {
  const rows = sample(range(table.rowCount)).map((row) => table.row(row));
  const counts = range(MAX_COLUMNS).map(
    (index) => rows.filter((row) => /\p{L}/u.test(row[index] ?? '')).length,
  );
  const most = Math.max(...counts);
  const columns = range(MAX_COLUMNS).filter((index) => counts[index] > most / 10);
  return columns.length >= 2 ? columns : [0, 1];
}

export function readTable(table: Table, options: CorpusOptions): Sides {
  const top = filledRows(table, HEADER_SEARCH_ROWS);
  for (const row of top) {
    const sides = readUnderHeader(table, row, options);
    if (sides) return sides;
  }
  const firstPair = top.find((row) => table.row(row).filter((cell) => !isBlank(cell)).length > 1);
  if (firstPair !== undefined) refuseOtherLanguages(table, firstPair, options);
  const [first, second] = textColumns(table);
  return orderByScript(column(table, first, 0), column(table, second, 0), options);
}
