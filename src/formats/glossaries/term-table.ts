/** Glossaries kept as rows and columns. */
import { oneLine } from '../../base/lines.ts';
import { range } from '../../base/lists.ts';
import { unguarded } from '../../base/spreadsheet-cells.ts';
import type { Term } from '../../check/terms/term.ts';
import { isSameLanguage } from '../../text/languages/language-code.ts';
import { languageOfHeading, roleOfHeading } from '../corpora/tables/headings.ts';
import { type CorpusOptions, counted, listed } from '../corpora/sides.ts';
import { findColumns, refuseShiftedCells, type Table, tableLanguages } from '../corpora/tables/table.ts';
import { isDeprecated, isForbiddenMark, isKeepFlag, isKeepMark, isKeepNote, isNo, isYes } from './entries.ts';

const TITLE = /^#|glossar|termbase|terminolog|\bterms\b|用語集/i;
const FORMS = /^(?:(?:target|other|inflected|word) )?(?:forms|plurals?|inflections)$/i;
const STATUS = /status|usage/i;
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

const listIn = (cell: string): string[] => cell.split(/\s*[;,|]\s*/).filter(Boolean);

/** Words under a heading such as "Forbidden", with nothing beside them, are forbidden everywhere. */
function forbiddenList(rows: string[][]): Term[] | undefined {
  const [heading, ...others] = rows.map(filled).filter(({ length }) => length > 0);
  if (![heading, ...others].every((row) => row?.length === 1) || !isForbiddenMark(heading[0]))
    return undefined;
  return others.map(([target]) => ({ source: '', target, forbidden: true }));
}

/** `Status (fr)` and `Source status` say nothing of the translation. */
function isOthersStatus(heading: string, to: string): boolean {
  if (!STATUS.test(heading)) return false;
  const owner = heading.replace(/status|usage|term/gi, '').replace(/^\P{L}+|(?<=\p{L})\P{L}+$/gu, '');
  const language = languageOfHeading(owner);
  return language ? !isSameLanguage(language, to) : roleOfHeading(owner) === 'from';
}

export function readTermTable(table: Table, options: CorpusOptions): Term[] {
  const rows = range(table.rowCount).map((row) => table.row(row).map(unguarded).map(oneLine));
  const list = forbiddenList(rows);
  if (list) return list;
  const { header, source: sourceColumn, target: targetColumn } = findColumns(table, options);
  // Without a header, a further cell is as likely a note.
  if (header >= 0) refuseShiftedCells(table, header);
  const headings = rows[header] ?? [];
  const isMultilingual = header >= 0 && tableLanguages(table).length > 2;
  const isForeign = headings.map((heading) => isOthersStatus(heading, options.to));
  const bare: string[] = [];
  const entries = (header < 0 ? withoutTitles(rows) : rows.slice(header + 1)).flatMap((row): Term[] => {
    const [source = '', target = ''] = [row[sourceColumn], row[targetColumn]];
    const fields = row.flatMap((value, index) =>
      index === sourceColumn || index === targetColumn || isForeign[index] || !value
        ? []
        : { name: headings[index] ?? '', value },
    );
    const warns = ({ name, value }: (typeof fields)[number]): boolean =>
      isForbiddenMark(name) ? isYes(value) : STATUS.test(name) ? isDeprecated(value) : isForbiddenMark(value);
    if (fields.some(warns)) return target ? [{ source, target, forbidden: true }] : [];
    // A column of that name may also list what to avoid.
    const avoided = fields
      .flatMap(({ name, value }) => (isForbiddenMark(name) && !isNo(value) ? listIn(value) : []))
      .map((word): Term => ({ source, target: word, forbidden: true }));
    if (!source) return avoided;
    const isKept = target ? isKeepMark(target) : fields.some(({ value }) => isKeepNote(value));
    if (isKept || fields.some(({ name, value }) => isKeepFlag(name, value)))
      return [{ source, target: source }, ...avoided];
    const forms = fields.flatMap(({ name, value }) => (FORMS.test(name) ? listIn(value) : []));
    if (target) return [{ source, target, ...(forms.length > 0 && { forms }) }, ...avoided];
    if (avoided.length > 0 || !/\p{L}/u.test(source)) return avoided;
    bare.push(source);
    // Among many languages, an empty cell is a gap to be filled.
    return isMultilingual ? [] : [{ source, target: source }];
  });
  if (bare.length > 0 && (isMultilingual || bare.length < entries.length)) {
    const fate = isMultilingual ? 'left out' : 'will keep untranslated';
    options.note?.(
      `${table.name}: ${fate} ${counted(bare.length, 'term')} with no translation: ${listed(bare, 3)}`,
    );
  }
  return entries;
}
