/** A table with a column for each language. The target's is filled in, or added after the others. */
import { guarded, unguarded } from '../../../base/spreadsheet-cells.ts';
import { writeInlines } from '../../../text/frame/inline.ts';
import type { Changes, DocumentOptions, Format } from '../../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  insertion,
  lineEndOf,
  type Merge,
  textFormat,
} from '../../text-format.ts';
import { type Cell, parseTable, writeCell } from './csv-table.ts';
import { DIALECTS } from '../dialects.ts';
import { messageOf } from '../entries.ts';
import { textGraft } from '../graft/graft.ts';

const endOf = (row: Cell[]): number => row[row.length - 1].end;

function setCell(row: Cell[], column: number, written: string, delimiter: string): Edit {
  const cell = row.at(column);
  return cell
    ? { ...cell, text: written }
    : insertion(endOf(row), delimiter.repeat(column + 1 - row.length) + written);
}

function read(text: string, extraction: Extraction): Merge {
  const { delimiter, header, rows, keys, sourceColumn, targetColumn } = parseTable(text, extraction);
  const [column, isNew] = [targetColumn ?? header.length, targetColumn === undefined];
  const fill = (row: Cell[], value: string): Edit =>
    setCell(row, column, writeCell(guarded(value), row.at(sourceColumn)?.isQuoted), delimiter);
  const segments = rows.map((row, at) => {
    const [source, target] = [row.at(sourceColumn), row.at(column)?.text];
    if (!source?.text.trim() || source.text.startsWith('=')) return undefined;
    const message = messageOf(keys[at], [unguarded(source.text)], DIALECTS.csv, extraction.to);
    return extraction.add(source.start, {
      ...message,
      target: target?.trim() ? [unguarded(target)] : undefined,
    });
  });
  const kept = segments.filter((segment) => segment?.target).length;
  if (kept > 0) extraction.note(`kept the translations of ${kept} of ${rows.length} rows`);

  return (translationOf) => {
    const edits = rows.flatMap((row, at) => {
      const segment = segments[at];
      // What is not prose is the same in both columns.
      const copy = segment?.locked && !segment.target ? segment.source : undefined;
      const inlines = segment && (translationOf(segment)?.inlines ?? copy);
      return inlines || isNew ? fill(row, writeInlines(inlines ?? [])) : [];
    });
    return applyEdits(text, isNew ? [fill(header, extraction.to), ...edits] : edits);
  };
}

/** Adds the rows that are lacking, with their cells under the same headings, and brings the sources up to date. */
function withRows(old: string, fresh: string, { add, onAdded }: Changes, options: DocumentOptions): string {
  const [ours, theirs] = [parseTable(old, options), parseTable(fresh, options)];
  const byKey = new Map(ours.keys.map((key, at) => [key, ours.rows[at]]));
  const columns = ours.header.map(({ text }, at) =>
    at === ours.sourceColumn ? theirs.sourceColumn : theirs.header.findIndex((cell) => cell.text === text),
  );
  const lineEnd = lineEndOf(old);
  let anchor = ours.header;
  const edits = theirs.rows.flatMap((row, at) => {
    const key = theirs.keys[at];
    const own = byKey.get(key);
    const write = (column: number): string =>
      column in row ? writeCell(row[column].text, row[column].isQuoted) : '';
    anchor = own ?? anchor;
    if (own) {
      const isSame = (own.at(ours.sourceColumn)?.text ?? '') === (row.at(theirs.sourceColumn)?.text ?? '');
      return isSame ? [] : setCell(own, ours.sourceColumn, write(theirs.sourceColumn), ours.delimiter);
    }
    if (!add.has(key)) return [];
    onAdded([key], false);
    return insertion(endOf(anchor), lineEnd + columns.map(write).join(ours.delimiter));
  });
  return applyEdits(old, edits);
}

export const extract: Format['extract'] = textFormat(read);
export const graft: Format['graft'] = textGraft(withRows);
