/** A workbook's cells as text. Its XML is read piece by piece, so no sheet is ever in the JavaScript heap. */
import { posix } from 'node:path';
import { FileDecoder } from '../../../../base/decoding.ts';
import { UserError } from '../../../../base/errors.ts';
import { FloatList } from '../../../../base/lists.ts';
import { encodingOf } from '../../../../documents/encoding.ts';
import {
  childNamed,
  DECLARATION,
  elementParser,
  findElements,
  textOf,
  type XmlElement,
} from '../../../../documents/xml/tree.ts';
import { unescapeCell } from '../../../../documents/zipped/ooxml/cell-text.ts';
import { readZip, unpack, type ZipMember } from '../../../../documents/zipped/zip.ts';
import { PackedRows } from '../packed-rows.ts';
import type { Table } from '../table.ts';
import { dateStyles, dateText } from './dates.ts';

/** A row has a place for each cell up to its last, and a sheet for each row. */
const MAX_CELLS = 50e6;
const CHUNK_BYTES = 1 << 16;

/** It is one `t`, or runs. The readings of Japanese words are no part of it. */
const stringOf = (string: XmlElement): string =>
  findElements(string, ({ name }) => name === 't' || name === 'rPh')
    .map((part) => (part.name === 't' ? unescapeCell(textOf(part)) : ''))
    .join('');

/** From 0. */
const columnOf = (address: string): number =>
  Array.from(address.replace(/\d+$/, '')).reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0) - 1;

export class WorkbookReader {
  private readonly path: string;
  private readonly members: Map<string, ZipMember>;
  private readonly sheets: { name: string; member: string }[] = [];
  private sharedString: (index: number) => string | undefined = () => undefined;
  private isDate: boolean[] = [];
  private from1904 = false;

  constructor(path: string, bytes: Uint8Array) {
    this.path = path;
    this.members = new Map(readZip(path, bytes).map((member) => [member.name.toLowerCase(), member]));
    const sheetMembers = new Map<string | undefined, string>();
    this.each('xl/_rels/workbook.xml.rels', 'Relationship', ({ attributes: { Id, Type, Target = '' } }) => {
      const [kind, member] = [Type?.split('/').at(-1), posix.resolve('/xl', Target).slice(1)];
      if (kind === 'worksheet') sheetMembers.set(Id, member);
      // Some writers name these two, and leave them out.
      if (!this.members.has(member.toLowerCase())) return;
      if (kind === 'sharedStrings') this.readStrings(member);
      if (kind === 'styles') this.each(member, 'styleSheet', (styles) => (this.isDate = dateStyles(styles)));
    });
    this.each('xl/workbook.xml', 'workbook', (workbook) => {
      this.from1904 = /^(?:1|true)$/.test(childNamed(workbook, 'workbookPr')?.attributes.date1904 ?? '');
      for (const { attributes } of findElements(workbook, ({ name }) => name === 'sheet')) {
        const member = sheetMembers.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
        if (member) this.sheets.push({ name: attributes.name ?? '', member });
      }
    });
  }

  /** The sheets that hold anything. */
  tables(): Table[] {
    return this.sheets
      .map(({ name, member }) => this.readRows(member).toTable(`${this.path}, sheet "${name}"`))
      .filter(({ rowCount }) => rowCount > 0);
  }

  private member(name: string): ZipMember {
    const member = this.members.get(name.toLowerCase());
    if (!member)
      throw new UserError(`${this.path} is damaged, or is not an .xlsx workbook: it has no ${name}`);
    return member;
  }

  /** Calls `found` with each element of this name in a member. */
  private each(member: string, wanted: string, found: (element: XmlElement) => unknown): void {
    const [name, bytes] = [`${this.path}, ${member}`, unpack(this.path, this.member(member))];
    const decoder = new FileDecoder(name, encodingOf(bytes, DECLARATION, { name }));
    const write = elementParser(name, (element) => element.name === wanted, found);
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      write(decoder.push(bytes.subarray(at, at + CHUNK_BYTES)));
    write(decoder.finish());
    write(null);
  }

  /** Cells refer to them in any order. */
  private readStrings(member: string): void {
    // No text has more UTF-16 units than its XML has bytes, and pages that are never touched take no memory.
    const [units, ends] = [Buffer.alloc(2 * this.member(member).size), new FloatList()];
    let end = 0;
    ends.push(end);
    this.each(member, 'si', (string) => ends.push((end += units.write(stringOf(string), end, 'utf16le'))));
    const starts = ends.view();
    this.sharedString = (index) =>
      index + 1 in starts ? units.toString('utf16le', starts[index], starts[index + 1]) : undefined;
  }

  private readRows(member: string): PackedRows {
    const rows = new PackedRows();
    let [number, width] = [0, 0];
    this.each(member, 'row', (row) => {
      number = Number(row.attributes.r) || number + 1;
      const cells: string[] = [];
      let column = -1;
      for (const cell of findElements(row, ({ name }) => name === 'c')) {
        const { r: address = '' } = cell.attributes;
        column = /^[a-z]+\d+$/i.test(address) ? columnOf(address) : column + 1;
        const text = this.textOf(cell, member).trim();
        if (!text) continue;
        number = Number(/\d+$/.exec(address)?.[0] ?? number);
        width = Math.max(width, column + 1);
        if (Math.max(number, rows.length) * width > MAX_CELLS) {
          throw new UserError(
            `${this.path}, ${member}: with cell ${address} the sheet spans over ${MAX_CELLS / 1e6} million cells. Clear stray cells, or save it as CSV`,
          );
        }
        while (cells.length < column) cells.push('');
        cells[column] = text;
      }
      if (cells.length === 0) return;
      while (rows.length < number - 1) rows.push([]);
      rows.push(cells);
    });
    return rows;
  }

  private textOf(cell: XmlElement, member: string): string {
    const { t: type = 'n', s: style = '0', r: address } = cell.attributes;
    const content = childNamed(cell, type === 'inlineStr' ? 'is' : 'v');
    if (!content || type === 'e') return '';
    if (type === 'inlineStr') return stringOf(content);
    const value = textOf(content);
    if (!value) return '';
    if (type === 'b') return String(value === '1');
    if (type === 'n' && this.isDate[Number(style)]) return dateText(Number(value), this.from1904) ?? value;
    const text = type === 's' ? this.sharedString(Number(value)) : unescapeCell(value);
    if (text === undefined)
      throw new UserError(
        `${this.path} is damaged: cell ${address} of ${member} names a text that is not there`,
      );
    return text;
  }
}
