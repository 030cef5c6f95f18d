/** Glossaries kept as rows and columns. */
import { oneLine } from '../../base/lines.ts';
import { range } from '../../base/lists.ts';
import { roleOfHeading } from '../corpora/tables/headings.ts';
import { type CorpusOptions, counted, listed } from '../corpora/sides.ts';
import { findColumns, refuseShiftedCells, type Table, tableLanguages } from '../corpora/tables/table.ts';
import { type GlossaryEntry, isDeprecated, isKeepFlag, isKeepMark, isKeepNote } from './entries.ts';

const TITLE = /^#|glossar|termbase|terminolog|\bterms\b|用語集/i;
const filled = (row: string[]): string[] => row.filter(Boolean);

/** Without a header, a lone cell at the top is a title if it reads like one or a blank row sets it apart. */
function withoutTitles(rows: string[][]): string[][] {
  const first = rows.findIndex((row, index) => {
    const [cell, ...rest] = filled(row);
    if (!cell || rest.length > 0) return !!cell;
    const setApart =
      filled(rows[index + 1] ?? [cell]).length === 0 &&
      rows.slice(index + 2, index + 5).some((next) => filled(next).length > 1);
    return !(setApart || TITLE.test(cell) || isKeepNote(cell) || roleOfHeading(cell));
  });
  return first < 0 ? [] : rows.slice(first);
}

export function readTermTable(table: Table, options: CorpusOptions): GlossaryEntry[] {
  const { header, source: sourceColumn, target: targetColumn } = findColumns(table, options);
  // Without a header, a further cell is as likely a note.
  if (header >= 0) refuseShiftedCells(table, header);
  const rows = range(table.rowCount).map((row) => table.row(row).map(oneLine));
  const headings = rows[header] ?? [];
  const isMultilingual = header >= 0 && tableLanguages(table).length > 2;
  const bare: string[] = [];
  const entries = (header < 0 ? withoutTitles(rows) : rows.slice(header + 1)).flatMap((row) => {
    const [source, target] = [row[sourceColumn], row[targetColumn]];
    const hasField = (test: (name: string, value: string) => boolean): boolean =>
      row.some((value, index) => index !== sourceColumn && test(headings[index] ?? '', value));
    if (!source || hasField((name, value) => /status/i.test(name) && isDeprecated(value))) return [];
    if (hasField(isKeepFlag) || (target ? isKeepMark(target) : hasField((_, value) => isKeepNote(value)))) {
      return { source, target: source };
    }
    if (target) return { source, target };
    if (!/\p{L}/u.test(source)) return [];
    bare.push(source);
    // Among many languages, an empty cell is a gap to be filled.
    return isMultilingual ? [] : { source, target: source };
  });
  if (bare.length > 0 && (isMultilingual || bare.length < entries.length)) {
    const fate = isMultilingual ? 'left out' : 'will keep untranslated';
    options.note?.(
      `${table.name}: ${fate} ${counted(bare.length, 'term')} with no translation: ${listed(bare, 3)}`,
    );
  }
  return entries;
}
