/** A table with a column for each language. The target's is filled in, or added after the others. */
import { UserError } from '../../base/errors.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { isSameLanguage } from '../../text/languages/language-code.ts';
import type { Format } from '../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  insertion,
  type Merge,
  type Span,
  textFormat,
} from '../text-format.ts';
import { DIALECTS } from './dialects.ts';
import { messageOf } from './entries.ts';
import { errorAtOffset } from './syntax-error.ts';

interface Cell extends Span {
  text: string;
  isQuoted: boolean;
}

const DELIMITERS = [',', ';', '\t'];
/** A title and notes may stand above the header. */
const HEADER_WITHIN = 10;
/** `de`, `pt_BR` or `zh-Hans`, alone or as Unity writes it: `German(de)`. */
const LANGUAGE = /(?<=^|\()[a-z]{2,8}(?:[-_](?:[a-z]{2}|Hans|Hant|Latn|Cyrl|\d{3}))*(?=\)?$)/i;
/** What a spreadsheet would compute. */
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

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

/** A first column `id` holds keys, not Indonesian. */
function columnOf(header: Cell[], code: string): number {
  const labels = header.map(({ text }, at) =>
    at === 0 && /^id$/i.test(text) ? undefined : LANGUAGE.exec(text.trim())?.[0],
  );
  const exact = header.findIndex(({ text }, at) => text.trim() === code && (at > 0 || code !== 'id'));
  return exact >= 0 ? exact : labels.findIndex((label) => label && isSameLanguage(label, code));
}

/** The first row that names the source's language, read with the delimiter that gives it the most cells. */
function findHeader(text: string, { name, from }: Extraction): { delimiter: string; position: number } {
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

function read(text: string, extraction: Extraction): Merge {
  const { name, from, to } = extraction;
  const { delimiter, position } = findHeader(text, extraction);
  const [header, ...rows] = Array.from(
    rowsOf(text, delimiter, (offset) => {
      throw errorAtOffset(
        name,
        text,
        offset,
        'broken CSV: a quoted cell does not end at its closing quote. Write a quote inside it twice',
      );
    }),
  ).slice(position);
  const [sourceColumn, existing] = [columnOf(header, from), columnOf(header, to)];
  const isNew = existing < 0 || existing === sourceColumn;
  const column = isNew ? header.length : existing;
  for (const row of isNew ? rows : []) {
    if (row.slice(column).some((cell) => cell.text))
      throw errorAtOffset(
        name,
        text,
        row[0].start,
        `this row has more cells than the header. Quote any cell that holds "${delimiter}"`,
      );
  }

  const setCell = (row: Cell[], value: string): Edit => {
    // A spreadsheet takes an apostrophe to mean that text follows.
    const safe = FORMULA.test(value) && Number.isNaN(Number(value)) ? `'${value}` : value;
    const needsQuotes = row.at(sourceColumn)?.isQuoted === true || /[",;\t\r\n]/.test(safe);
    const written = needsQuotes ? `"${safe.replaceAll('"', '""')}"` : safe;
    const cell = row.at(column);
    if (cell) return { ...cell, text: written };
    return insertion(row[row.length - 1].end, delimiter.repeat(column + 1 - row.length) + written);
  };
  const filled = rows.filter((row) => row.length > 1 || row[0].text);
  const segments = filled.map((row, at) => {
    const [source, target] = [row.at(sourceColumn), row.at(column)?.text];
    if (!source?.text.trim() || source.text.startsWith('=')) return undefined;
    const key = sourceColumn > 0 && row[0].text ? row[0].text : String(at + 1);
    const message = messageOf(key, [source.text], DIALECTS.csv, to);
    return extraction.add(source.start, { ...message, target: target?.trim() ? [target] : undefined });
  });
  const kept = segments.filter((segment) => segment?.target).length;
  if (kept > 0) extraction.note(`kept the translations of ${kept} of ${filled.length} rows`);

  return (translationOf) => {
    const edits = filled.flatMap((row, at) => {
      const segment = segments[at];
      // What is not prose is the same in both columns.
      const copy = segment?.locked && !segment.target ? segment.source : undefined;
      const inlines = segment && (translationOf(segment)?.inlines ?? copy);
      return inlines || isNew ? setCell(row, writeInlines(inlines ?? [])) : [];
    });
    return applyEdits(text, isNew ? [setCell(header, to), ...edits] : edits);
  };
}

export const extract: Format['extract'] = textFormat(read);
