/** A workbook's cells, and all that depends on their text. A cell keeps its type, so no text becomes a formula. */
import { writeInlines } from '../../../text/frame/inline.ts';
import type { Segment } from '../../document.ts';
import type { TranslationOf } from '../../text-format.ts';
import { withAttributes } from '../../xml/elements.ts';
import { escapeXml, textOf, type XmlElement } from '../../xml/tree.ts';
import type { Package } from '../package.ts';
import { plainText } from '../paragraph.ts';
import { childNamed, contentOf, type Part, type Rules, tagOf } from '../part.ts';
import { folded, ReferencedText } from '../referenced-text.ts';
import { escapeCell, readPageHeader, readRichText, unescapeCell } from './cell-text.ts';

/** Excel's limits, in characters. */
const [LONGEST_CELL, LONGEST_HEADING] = [32_767, 255];
const FORMULAS = 'f formula formula1 formula2 definedName calculatedColumnFormula totalsRowFormula'.split(
  ' ',
);
const PAGE_HEADERS = 'oddHeader oddFooter evenHeader evenFooter firstHeader firstFooter'.split(' ');
/** The attributes by which filters and pivot tables name the text of cells. */
const NAMES = { filter: 'val', customFilter: 'val', cacheField: 'name', s: 'v', queryTableField: 'name' };

export class Workbook {
  /** For the members that refer to strings. They are read first. */
  readonly structure: Rules;
  readonly strings: Rules;
  private readonly zip: Package;
  private readonly referenced = new ReferencedText();
  /** The first cell that shows each shared string. */
  private readonly places = new Map<number, string>();
  /** A table repeats the text of its header cells. These are the cells for each such text. */
  private readonly headings = new Map<string, Segment[]>();
  /** The same for the last results of formulas. */
  private readonly quoted = new Map<string, Segment[]>();
  /** What `settle` has made of each heading. */
  private readonly renamed = new Map<string, string>();
  private readonly cells: Segment[] = [];
  private stringCount = 0;

  constructor(zip: Package) {
    this.zip = zip;
    const { referenced } = this;
    this.structure = {
      c: (cell, part) => this.readCell(cell, part),
      sheet: ({ attributes }) => referenced.addSheet(attributes.name),
      tableColumn: (column, part) => this.readColumn(column, part),
      dataValidation: (rule, part) =>
        part.addAttributes(rule, ['promptTitle', 'prompt', 'errorTitle', 'error']),
      // Formulas keep their last results, which may quote the source.
      calcPr: (settings, part) => part.setAttributes(settings, { fullCalcOnLoad: '1' }),
      sheetView(view, part) {
        if (part.target.turns)
          part.setAttributes(view, { rightToLeft: String(Number(part.target.rightToLeft)) });
      },
    };
    for (const name of FORMULAS) this.structure[name] = (formula) => referenced.addFormula(textOf(formula));
    for (const name of PAGE_HEADERS) this.structure[name] = readPageHeader;
    for (const [name, attribute] of Object.entries(NAMES))
      this.structure[name] = ({ attributes }) => referenced.addName(attributes[attribute]);
    this.strings = {
      si: (string, part) => {
        const unused = part.next('string');
        this.addCell(this.places.get(this.stringCount++) ?? unused, string, part);
      },
      text(text, part) {
        const place = part.placeOf(`cell ${text.parent?.attributes.ref}`);
        part.addParagraph(place, contentOf(text), readRichText(text, part));
      },
    };
  }

  private readCell(cell: XmlElement, part: Part): void {
    const { t: type, r: address } = cell.attributes;
    const content = childNamed(cell, type === 's' ? 'v' : 'is');
    if (type === 'str') this.readResult(childNamed(cell, 'v'), part);
    if (!content) return;
    const place = address ? part.placeOf(`cell ${address}`) : part.next('cell');
    if (type !== 's') this.addCell(place, content, part);
    else if (!this.places.has(Number(textOf(content)))) this.places.set(Number(textOf(content)), place);
  }

  /** A result that is the text of a cell follows that cell, for the readers that calculate nothing. */
  private readResult(result: XmlElement | undefined, part: Part): void {
    const text = result && unescapeCell(textOf(result));
    if (!text) return;
    if (!this.quoted.has(text)) this.quoted.set(text, []);
    part.edit(contentOf(result), (translationOf) => {
      const cell = this.quoted.get(text)?.at(0);
      const translation = cell && translationOf(cell);
      return translation && escapeXml(escapeCell(plainText(translation.inlines, text)));
    });
  }

  private addCell(place: string, string: XmlElement, part: Part): void {
    const pieces = readRichText(string, part);
    const segment = part.addParagraph(place, contentOf(string), pieces);
    if (!segment) return;
    const text = pieces.map((piece) => piece.text).join('');
    this.cells.push(segment);
    this.referenced.addCell(text, segment);
    this.headings.get(text)?.push(segment);
    this.quoted.get(text)?.push(segment);
  }

  private readColumn(column: XmlElement, part: Part): void {
    const tag = part.xmlOf(tagOf(column));
    const labels = ['name', 'totalsRowLabel'].flatMap((attribute) => {
      const text = unescapeCell(column.attributes[attribute] ?? '');
      if (text && !this.headings.has(text)) this.headings.set(text, []);
      return text ? { attribute, text } : [];
    });
    part.edit(tagOf(column), () => {
      const values = labels.flatMap(({ attribute, text }): [string, string][] => {
        const name = this.renamed.get(text);
        return name === undefined ? [] : [[attribute, escapeCell(name, /[\t\r\n]/)]];
      });
      return withAttributes(tag, Object.fromEntries(values));
    });
  }

  /** What the cells with this text will say, if they are all translated, and alike. */
  private newHeading(text: string, translationOf: TranslationOf): string | undefined {
    const names = (this.headings.get(text) ?? []).map((segment) => {
      const translation = translationOf(segment);
      return translation && plainText(translation.inlines, text);
    });
    return names.every((name) => name === names[0]) ? names[0] : undefined;
  }

  lockCells(): void {
    this.referenced.lockCells(this.zip);
  }

  /** Withholds what Excel would call damage: two columns of one name, or too long a text. */
  settle(all: TranslationOf): TranslationOf {
    const given = this.referenced.keepApart(all, this.zip);
    const withheld = new Set(
      this.cells.filter((cell) => writeInlines(given(cell)?.inlines ?? []).length > LONGEST_CELL),
    );
    this.renamed.clear();
    const taken = new Set([...this.headings.keys()].map(folded));
    for (const [text, cells] of this.headings) {
      const name = this.newHeading(text, given);
      const isFree = name?.trim() && (folded(name) === folded(text) || !taken.has(folded(name)));
      if (name && isFree && name.length <= LONGEST_HEADING) {
        taken.add(folded(name));
        this.renamed.set(text, name);
      } else for (const cell of cells.filter(given)) withheld.add(cell);
    }
    for (const { place } of withheld)
      this.zip.note(
        `${place} is not translated: its translation is too long, or would not do as the name of a table's column`,
      );
    return (segment) => (withheld.has(segment) ? undefined : given(segment));
  }
}
