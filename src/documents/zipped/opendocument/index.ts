/** OpenDocument: odt, odp and ods, which share their paragraphs, styles and tables. */
import type { Format } from '../../document.ts';
import { childrenNamed, findElements, type XmlElement } from '../../xml/tree.ts';
import { Package, TRACKED_DELETIONS } from '../package.ts';
import { ancestor, contentOf, Part, PROPERTIES, readPlain, type Rules, tagOf } from '../part.ts';
import { isText } from '../pieces.ts';
import { ReferencedText } from '../referenced-text.ts';
import { encrypted } from '../zip.ts';
import { LANGUAGE_RULES, readLanguages } from './language.ts';
import { SpanStyles } from './styles.ts';
import { readPieces } from './text.ts';

/** Embedded objects, such as charts, have these in folders of their own. */
const TEXT_MEMBER = /(?:^|\/)(?:content|styles)\.xml$/;
/** The alternative text of pictures, and the fields that quote words of the document. They can hold no spans. */
const PLAIN_TEXTS =
  'title desc subject description bookmark-ref reference-ref index-title-template header-decl footer-decl'.split(
    ' ',
  );
/** The attributes by which conditions, filters and pivot tables name the text of cells. */
const FORMULAS = {
  'content-validation': 'table:condition',
  'named-expression': 'table:expression',
  map: 'style:condition',
  condition: 'calcext:value',
};
const NAMES = {
  'filter-condition': 'table:value',
  'filter-set-item': 'table:value',
  'data-pilot-field': 'table:source-field-name',
  'data-pilot-member': 'table:name',
};

/** LibreOffice's own copy of a list's label, which it can do without. */
const WHOLE_LABEL = /\s\w+:num-list-format=(?:"[^"]*"|'[^']*')/;
const STRING_VALUE = /\soffice:string-value=(?:"[^"]*"|'[^']*')/;
const VALUE = /\s\w+:value(?:-type)?=(?:"[^"]*"|'[^']*')/g;

/** The paragraph of such a cell only shows a number, a date or the result of a formula. */
function showsValue({ attributes }: XmlElement): boolean {
  return (
    attributes['table:formula'] !== undefined || (attributes['office:value-type'] ?? 'string') !== 'string'
  );
}

/** The last result of a formula may quote or measure the source. Without one, it is calculated when the file is opened. */
function forgetResult(cell: XmlElement, part: Part): void {
  const tag = part.xmlOf(tagOf(cell)).replace(STRING_VALUE, '').replace(VALUE, '');
  part.edit(tagOf(cell), () => tag);
  for (const paragraph of childrenNamed(cell, 'p')) part.edit(paragraph, () => '');
}

/** Such as "Chapter 1". */
function readNumbering(level: XmlElement, part: Part): void {
  part.addAttributes(level, ['style:num-prefix', 'style:num-suffix'], WHOLE_LABEL);
}

/** A, B, … Z, AA. */
const columnName = (index: number): string =>
  (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

function textRules(referenced: ReferencedText): Rules {
  const styles = new SpanStyles();
  /** The row and the cell that are being read. One element may stand for many that are equal. */
  const at = { table: undefined as XmlElement | undefined, row: 0, nextRow: 1, column: 0, nextColumn: 0 };
  const repeats = ({ attributes }: XmlElement, what: string): number =>
    Number(attributes[`table:number-${what}-repeated`]) || 1;

  function readRow(row: XmlElement): void {
    const table = ancestor(row, 'table');
    if (table !== at.table) Object.assign(at, { table, nextRow: 1 });
    if (table?.parent?.name === 'spreadsheet') referenced.addSheet(table.attributes['table:name']);
    Object.assign(at, { row: at.nextRow, nextRow: at.nextRow + repeats(row, 'rows'), nextColumn: 0 });
  }

  function readCell(cell: XmlElement, part: Part): void {
    Object.assign(at, { column: at.nextColumn, nextColumn: at.nextColumn + repeats(cell, 'columns') });
    const { 'table:formula': formula, 'office:value-type': type } = cell.attributes;
    referenced.addFormula(formula);
    const dependsOnText = formula && (type === 'string' || /\bLEN\(/.test(formula));
    if (dependsOnText && ancestor(cell, 'spreadsheet')) forgetResult(cell, part);
  }

  function readParagraph(paragraph: XmlElement, part: Part): void {
    const { parent } = paragraph;
    const cell = parent?.name.endsWith('table-cell') ? parent : undefined;
    const inSheet = ancestor(parent, 'spreadsheet') && ancestor(parent, 'table-row');
    const place = part.next(
      inSheet
        ? `sheet "${at.table?.attributes['table:name']}", cell ${columnName(at.column)}${at.row}, paragraph`
        : 'paragraph',
    );
    if (cell && showsValue(cell)) return;
    if (ancestor(parent, 'tracked-changes'))
      return ancestor(parent, 'deletion') && part.note(TRACKED_DELETIONS);
    const pieces = readPieces(paragraph, part, styles);
    const segment = part.addParagraph(place, contentOf(paragraph), pieces, {
      style: paragraph.attributes['text:style-name'],
    });
    if (!segment || !cell) return;
    if (inSheet)
      referenced.addCell(pieces.map((piece) => (isText(piece) ? piece.text : '')).join(''), segment);
    if (cell.attributes['office:string-value'] === undefined) return;
    // This copy of the source would be shown in place of the paragraph.
    const tag = part.xmlOf(tagOf(cell)).replace(STRING_VALUE, '');
    part.edit(tagOf(cell), (translationOf) => translationOf(segment) && tag);
  }

  const rules: Rules = {
    ...LANGUAGE_RULES,
    style(style, part) {
      styles.add(style);
      readLanguages(style, part);
    },
    p: readParagraph,
    h: readParagraph,
    'table-row': readRow,
    'table-cell': readCell,
    'covered-table-cell': readCell,
    'list-level-style-number': readNumbering,
    'outline-level-style': readNumbering,
  };
  for (const name of PLAIN_TEXTS) rules[name] = readPlain;
  for (const [name, attribute] of Object.entries(FORMULAS))
    rules[name] = ({ attributes }) => referenced.addFormula(attributes[attribute]);
  for (const [name, attribute] of Object.entries(NAMES))
    rules[name] = ({ attributes }) => referenced.addName(attributes[attribute]);
  return rules;
}

export const extract: Format['extract'] = (bytes, options) => {
  const zip = new Package(bytes, options);
  const manifest = zip.parse('META-INF/manifest.xml');
  if (findElements(manifest, ({ name }) => name === 'encryption-data').length > 0)
    throw encrypted(options.name);
  const members = new Set(['content.xml', ...zip.names.filter((name) => TEXT_MEMBER.test(name))]);
  zip.reserve([...members]);
  const referenced = new ReferencedText();
  for (const member of members) Part.read(zip, member, textRules(referenced));
  if (zip.has('meta.xml')) Part.read(zip, 'meta.xml', PROPERTIES);
  referenced.lockCells(zip);
  return zip.toDocument((translationOf) => referenced.keepApart(translationOf, zip));
};
