/** A table with a column for each language, as cells that know their place in the text. */
import { UserError } from '../../../base/errors.ts';
import { isSameLanguage } from '../../../text/languages/language-code.ts';
import type { DocumentOptions } from '../../document.ts';
import type { Span } from '../../text-format.ts';
import { errorAtOffset } from '../syntax-error.ts';

export interface Cell extends Span {
  text: string;
  isQuoted: boolean;
}

const DELIMITERS = [',', ';', '\t'];
/** A title and notes may stand above the header. */
const HEADER_WITHIN = 10;
/** `de`, `pt_BR` or `zh-Hans`, alone or as Unity writes it: `German(de)`. */
const LANGUAGE = /(?<=^|\()[a-z]{2,8}(?:[-_](?:[a-z]{2}|Hans|Hant|Latn|Cyrl|\d{3}))*(?=\)?$)/i;

const KEY_HEADING = /^(?:keys?|identifier|(?:string|message)[ _]?id)$/i;

/** As RFC 4180 has them. Parsers give no offsets of cells. A broken row ends the table, and `broken` hears where. */
function* rowsOf(text: string, delimiter: string, broken?: (offset: number) => void): Generator<Cell[]> {
  const pattern = new RegExp(
    String.raw`(?:"([^"]*(?:""[^"]*)*)"|(?!")([^${delimiter}\r\n]*))(${delimiter}|\r{0,2}\n|\r|$)`,
    'y',
  );
  for (let start = 0, row: Cell[] = []; start < text.length || row.length > 0; start = pattern.lastIndex) {
    const match = pattern.exec(text);
    if (!match) return broken?.(start);
    const [quoted, plain, after] = [match.at(1), match[2], match[3]];
    const end = pattern.lastIndex - after.length;
    row.push({ start, end, text: quoted?.replaceAll('""', '"') ?? plain, isQuoted: quoted !== undefined });
    if (after === delimiter) continue;
    yield row;
    row = [];
  }
}

const labelOf = ({ text }: Cell): string | undefined => LANGUAGE.exec(text.trim())?.[0];

/** A first column `id` holds keys, not Indonesian. */
function columnOf(header: Cell[], code: string): number {
  const labels = header.map((cell, at) => (at === 0 && /^id$/i.test(cell.text) ? undefined : labelOf(cell)));
  const exact = header.findIndex(({ text }, at) => text.trim() === code && (at > 0 || code !== 'id'));
  return exact >= 0 ? exact : labels.findIndex((label) => label && isSameLanguage(label, code));
}

/** The first row that names the source's language, read with the delimiter that gives it the most cells. */
function findHeader(text: string, { name, from }: DocumentOptions): { delimiter: string; position: number } {
  const found = DELIMITERS.flatMap((delimiter) => {
    let position = 0;
    for (const row of rowsOf(text, delimiter)) {
      if (columnOf(row, from) >= 0) return { delimiter, position, width: row.length };
      if (++position === HEADER_WITHIN) break;
    }
    return [];
  });
  const best = found.sort((a, b) => b.width - a.width).at(0);
  if (best) return best;
  throw new UserError(`${name} has no column headed "${from}". Put that above the text to translate`);
}

export interface Table {
  delimiter: string;
  header: Cell[];
  /** Without blank lines. */
  rows: Cell[][];
  /** One for each row. */
  keys: string[];
  sourceColumn: number;
  /** Missing if the table has none yet. */
  targetColumn?: number;
}

/** The column that is so headed, or else the first if it is no language's, or else the source. A repeat is numbered. */
function keysOf(header: Cell[], rows: Cell[][], sourceColumn: number): string[] {
  const hasKeys = sourceColumn > 0 && !/^(?!id$)[a-z]{2}(?:$|[-_])/i.test(labelOf(header[0]) ?? '');
  const headed = header.findIndex(({ text }) => KEY_HEADING.test(text.trim()));
  const column = headed >= 0 ? headed : hasKeys ? 0 : sourceColumn;
  const counts = new Map<string, number>();
  return rows.map((row) => {
    const key = [column, sourceColumn].map((at) => row.at(at)?.text).find(Boolean) ?? '';
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count > 1 ? `${key} (${count})` : key;
  });
}

export function parseTable(text: string, options: DocumentOptions): Table {
  const { name, from, to } = options;
  const { delimiter, position } = findHeader(text, options);
  const broken = (offset: number): never => {
    const problem = 'a quoted cell does not end at its closing quote. Write a quote inside it twice';
    throw errorAtOffset(name, text, offset, `broken CSV: ${problem}`);
  };
  const [header, ...lines] = Array.from(rowsOf(text, delimiter, broken)).slice(position);
  const rows = lines.filter((row) => row.length > 1 || row[0].text);
  const [sourceColumn, existing] = [columnOf(header, from), to ? columnOf(header, to) : -1];
  const targetColumn = existing < 0 || existing === sourceColumn ? undefined : existing;
  const long = rows.find((row) => row.slice(header.length).some((cell) => cell.text));
  if (long && targetColumn === undefined) {
    const problem = `this row has more cells than the header. Quote any cell that holds "${delimiter}"`;
    throw errorAtOffset(name, text, long[0].start, problem);
  }
  return { delimiter, header, rows, keys: keysOf(header, rows, sourceColumn), sourceColumn, targetColumn };
}

export const writeCell = (text: string, isQuoted = false): string =>
  isQuoted || /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
