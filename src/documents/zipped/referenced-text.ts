/** A formula that looks for "Paid" finds nothing once the cells say "Bezahlt". So such cells are not translated. */
import type { Segment } from '../document.ts';
import type { TranslationOf } from '../text-format.ts';
import type { Package } from './package.ts';
import { plainText } from './paragraph.ts';

const STRING = /((?:SEARCH|FIND)\(\s*)?"((?:[^"]|"")*)"/gi;
/** A column of a table, as in `Sales[Amount]`. An apostrophe escapes the next character. */
const COLUMN = /\[@?((?:[^[\]']|'.){1,255})\]/g;
/** These compare cells with one another. */
const COMPARES = /(?:LOOKUP|MATCH|(?:COUNT|SUM|AVERAGE|MAX|MIN)IFS?|EXACT|UNIQUE|FILTER)\(/i;
const SHOWN = 3;
/** Only so much of what a formula searches for is looked for, which keeps the time linear. */
const LONGEST_PART = 24;

/** Spreadsheets compare text without regard to case. */
export const folded = (text: string): string => text.trim().toLowerCase();

function noteKept(zip: Package, what: string, kept: Set<string>): void {
  const more = kept.size > SHOWN ? ` and ${kept.size - SHOWN} more` : '';
  if (kept.size > 0) zip.note(`${what} are not translated: ${[...kept].slice(0, SHOWN).join(', ')}${more}`);
}

export class ReferencedText {
  private readonly whole = new Set<string>();
  private readonly parts = new Set<string>();
  private readonly words = new Set<string>();
  private readonly sheets = new Set<string>();
  private readonly cells: { text: string; segment: Segment }[] = [];
  private compares = false;

  /** A name such as "Sheet1" is nobody's words. */
  addSheet(name = ''): void {
    if (/\p{L}/u.test(name) && !/^\p{L}+\d+$/u.test(name)) this.sheets.add(`"${name}"`);
  }

  addName(name: string | undefined): void {
    if (name) this.whole.add(folded(name));
  }

  addFormula(formula = ''): void {
    this.compares ||= COMPARES.test(formula);
    for (const [, column] of formula.matchAll(COLUMN)) this.addName(column.replace(/'(.)/g, '$1'));
    for (const [, search, quoted] of formula.matchAll(STRING)) {
      const text = quoted.replaceAll('""', '"');
      if (/\p{L}{2}/u.test(text)) this.words.add(`"${text}"`);
      // It may be a criterion, such as "<>Paid", or the choices of a list, such as "Yes,No".
      const criterion = text.replace(/^[<>=]+/, '');
      for (const name of [text, criterion, ...text.split(',')]) this.addName(name);
      if (!search && !criterion.includes('*')) continue;
      const [longest] = criterion.split(/[*?]/).sort((a, b) => b.length - a.length);
      if (/\p{L}{2}/u.test(longest)) this.parts.add(folded(longest).slice(0, LONGEST_PART));
    }
  }

  addCell(text: string, segment: Segment): void {
    this.cells.push({ text, segment });
  }

  /** Withholds a translation that would make a lookup take two different cells for one. */
  keepApart(given: TranslationOf, zip: Package): TranslationOf {
    if (!this.compares) return given;
    const owners = new Map(this.cells.map(({ text }) => [folded(text), folded(text)]));
    const [withheld, kept] = [new Set<Segment>(), new Set<string>()];
    for (const { text, segment } of this.cells) {
      const inlines = given(segment)?.inlines;
      if (!inlines) continue;
      const translation = folded(plainText(inlines, text));
      if (!owners.has(translation)) owners.set(translation, folded(text));
      if (owners.get(translation) === folded(text)) continue;
      withheld.add(segment);
      kept.add(`"${text}" (${segment.place})`);
    }
    noteKept(zip, 'cells that a lookup would confuse with others', kept);
    return (segment) => (withheld.has(segment) ? undefined : given(segment));
  }

  /** To be called when all formulas and cells are known. */
  lockCells(zip: Package): void {
    const lengths = [...new Set(Array.from(this.parts, ({ length }) => length))];
    const holdsPart = (cell: string): boolean =>
      lengths.some((length) => cell.split('').some((_, at) => this.parts.has(cell.slice(at, at + length))));
    const kept = new Set<string>();
    for (const { text, segment } of this.cells) {
      const cell = folded(text);
      if (!this.whole.has(cell) && !holdsPart(cell)) continue;
      segment.locked = true;
      kept.add(`"${text}" (${segment.place})`);
    }
    noteKept(zip, 'cells that a formula, filter or pivot table names', kept);
    noteKept(zip, 'the words within formulas and lists of choices', this.words);
    noteKept(zip, 'the names of sheets', this.sheets);
  }
}
