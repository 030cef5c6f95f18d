/** Finds the two languages in rows of cells, whatever kind of file they came from. */
import { errorAt } from '../../../base/errors.ts';
import { PackedLines } from '../../../base/lines.ts';
import { range } from '../../../base/lists.ts';
import { unguarded } from '../../../base/spreadsheet-cells.ts';
import { languageOfHeading, roleOfHeading, sidesOfHeadings, tellingHeadings } from './headings.ts';
import { preferExact } from '../language-labels.ts';
import {
  type CorpusOptions,
  counted,
  isBlank,
  type NamedLanguage,
  orderByScript,
  OtherLanguagesError,
  type PlacedPair,
  sample,
  type Sides,
} from '../sides.ts';
import { MAX_COLUMNS, textColumns } from './text-columns.ts';

export interface Table {
  name: string;
  rowCount: number;
  row(index: number): string[];
  /** Where a row starts, if rows are not lines. */
  line?(index: number): number;
  /** A separator that sentences hold too, and the usual number of cells in a row. */
  punctuation?: { separator: string; width: number };
}

export interface Columns {
  /** The row of the headings; -1 if there is none. */
  header: number;
  source: number;
  target: number;
}

/** Titles and notes may stand above the header, but no more filled rows than this. */
const HEADER_SEARCH_ROWS = 6;

const lineOf = (table: Table, row: number): number => table.line?.(row) ?? row + 1;
const headingsAt = (table: Table, row: number): string[] => table.row(row).slice(0, MAX_COLUMNS);

function column(table: Table, index: number, firstRow: number): PackedLines {
  const cells = new PackedLines();
  for (let row = firstRow; row < table.rowCount; row++) cells.push(unguarded(table.row(row)[index] ?? ''));
  return cells;
}

const sampleRows = (table: Table): string[][] =>
  sample({ length: table.rowCount, at: (row) => table.row(row) });

/** The rows that could be a header. */
function topRows(table: Table): number[] {
  const rows: number[] = [];
  for (let row = 0; row < table.rowCount && rows.length < HEADER_SEARCH_ROWS; row++) {
    if (!table.row(row).every(isBlank)) rows.push(row);
  }
  return rows;
}

/** The columns under the first row that names both sides. */
export function headedColumns(table: Table, options: CorpusOptions): Columns | undefined {
  for (const header of topRows(table)) {
    const headings = headingsAt(table, header);
    const sides = sidesOfHeadings(headings, options);
    if (!sides.includes('from') || !sides.includes('to')) continue;
    const [source, target] = (['from', 'to'] as const).map((side) => {
      const named = range(sides.length).filter((index) => sides[index] === side);
      const columns = preferExact(named, (index) => headings[index], options[side]);
      if (columns.length === 1) return columns[0];
      const rivals = columns.map((index) => `"${headings[index]}"`).join(' and ');
      const problem = `the columns ${rivals} could each be ${options[side]}. Rename one`;
      throw errorAt(table.name, lineOf(table, header), problem);
    });
    return { header, source, target };
  }
  return undefined;
}

function anyHeader(table: Table): { row: number; headings: string[] } | undefined {
  const rows = topRows(table);
  const firstPair = rows.find((row) => table.row(row).filter((cell) => !isBlank(cell)).length > 1);
  return (
    rows
      .map((row) => ({ row, headings: tellingHeadings(headingsAt(table, row)) }))
      // Further down, short words such as "so" and "to" are more likely a pair.
      .find(
        ({ row, headings }) =>
          headings.length > 0 && (row === firstPair || headings.some((text) => /^en\b|^english/i.test(text))),
      )
  );
}

/** The languages of the header. The source is the one marked so, or else the leftmost. */
export function tableLanguages(table: Table): NamedLanguage[] {
  const headings = anyHeader(table)?.headings ?? [];
  const source =
    headings.find((text) => roleOfHeading(text) === 'from') ?? headings.find((text) => !roleOfHeading(text));
  return headings.flatMap((heading) => {
    const code = languageOfHeading(heading);
    return code ? { code, isSource: heading === source } : [];
  });
}

/** One known heading is no header, since "target, bersaglio" is a pair. On the wrong side, it is worth a word. */
function noteLoneHeading(table: Table, { source, target }: Columns, options: CorpusOptions): void {
  const row = topRows(table).at(0);
  if (row === undefined) return;
  const cells = [source, target].map((index) => table.row(row).at(index) ?? '');
  const [left, right] = cells.map((cell) => sidesOfHeadings([cell], options)[0]);
  if (left === right || (left !== 'to' && right !== 'from')) return;
  options.note?.(
    `${table.name}, line ${lineOf(table, row)}: "${cells[0]}" is read as ${options.from} text, and "${cells[1]}" as ${options.to}. ` +
      'If they are headings, write the language codes in their place',
  );
}

function unheadedColumns(table: Table, options: CorpusOptions): Columns {
  const rows = sampleRows(table);
  const { columns, labels } = textColumns(rows);
  const [first, second] = columns;
  if (labels.length > 0) {
    options.note?.(
      `${table.name}: reading columns ${first + 1} and ${second + 1}, as column ${labels[0] + 1} holds ids or labels. A header can choose others`,
    );
  }
  const [left, right] = columns.map((index) => rows.map((row) => row[index] ?? ''));
  const reversed = orderByScript(left, right, options).source === right;
  const found = { header: -1, source: reversed ? second : first, target: reversed ? first : second };
  noteLoneHeading(table, found, options);
  return found;
}

export function findColumns(table: Table, options: CorpusOptions): Columns {
  const headed = headedColumns(table, options);
  if (headed) return headed;
  const other = anyHeader(table);
  if (other) {
    // Reading such a table by position would train on the wrong language.
    const problem = `the header names ${other.headings.length === 1 ? 'only ' : ''}${other.headings.join(' and ')}, not ${options.from} and ${options.to}`;
    const remedy = 'Check --from and --to, or put a header above this row';
    throw new OtherLanguagesError(
      errorAt(table.name, lineOf(table, other.row), `${problem}. ${remedy}`).message,
    );
  }
  return unheadedColumns(table, options);
}

const widthOf = (cells: string[]): number => cells.findLastIndex((cell) => !isBlank(cell)) + 1;

/** An unquoted comma in a sentence moves the cells after it, and would pair the wrong texts. */
export function refuseShiftedCells(table: Table, header: number): void {
  if (!table.punctuation) return;
  const width = header < 0 ? table.punctuation.width : table.row(header).length;
  for (let row = header + 1; row < table.rowCount; row++) {
    const cells = widthOf(table.row(row));
    if (cells <= width) continue;
    const remedy = `Put quotation marks round text that holds "${table.punctuation.separator}"`;
    throw errorAt(table.name, lineOf(table, row), `the row has ${cells} cells, not ${width}. ${remedy}`);
  }
}

/** A tab inside a sentence shifts cells too. It is rare, and a corpus of millions should not stop for it. */
function noteSurplusCells(table: Table, header: number, { note }: CorpusOptions): void {
  if (header < 0 || table.punctuation) return;
  const { length } = table.row(header);
  let [count, first] = [0, 0];
  for (let row = header + 1; row < table.rowCount; row++)
    if (widthOf(table.row(row)) > length && count++ === 0) first = row;
  if (count === 0) return;
  note?.(
    `${table.name}: more cells than the header has in ${counted(count, 'row')}, first at line ${lineOf(table, first)}. ` +
      'They are not read, so put quotation marks round text that holds a tab',
  );
}

export function readTable(table: Table, options: CorpusOptions): Sides {
  const { header, source, target } = findColumns(table, options);
  refuseShiftedCells(table, header);
  noteSurplusCells(table, header, options);
  const [sources, targets] = [source, target].map((index) => column(table, index, header + 1));
  const place = (text: string, at: number): PlacedPair => {
    return { file: table.name, line: lineOf(table, header + 1 + at), source: text, target: targets.at(at) };
  };
  return { source: sources, targets: [targets], placed: options.placed && Array.from(sources, place) };
}
