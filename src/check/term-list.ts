/** Finds a glossary's terms in a source, with no model to cut it into words. */
import { CAPITALIZED } from '../text/casing/usual-case.ts';
import { UNSPACED } from '../text/characters.ts';
import type { Range } from '../text/tokens/token.ts';

export interface Term {
  source: string;
  target: string;
}

/** In a script without spaces, each letter is a unit. */
const UNIT = new RegExp(String.raw`[[\p{L}\p{M}\p{N}]--${UNSPACED}]+|\S`, 'gv');
const keyOf = (unit: string): string => `${unit.normalize('NFKC').toLowerCase()} `;
const unitsOf = (text: string): string[] => text.normalize('NFKC').match(UNIT) ?? [];

/** A first capital may be a headword's. Any other, and that of a name that is not translated, must be there. */
export function fitsAnyCase({ source, target }: Term): boolean {
  if (!/\p{Lu}/u.test(source)) return true;
  return (
    source !== target && source.split(' ').every((word) => !/\p{Lu}/u.test(word) || CAPITALIZED.test(word))
  );
}

export class TermList {
  private readonly terms = new Map<string, Term[]>();
  private readonly beginnings = new Set<string>();
  private readonly behind?: TermList;

  /** The terms of the list `behind` hold too, unless this one has the same. */
  constructor(terms: readonly Term[], behind?: TermList) {
    this.behind = behind;
    for (const term of terms) {
      let key = '';
      for (const unit of unitsOf(term.source)) this.beginnings.add((key += keyOf(unit)));
      this.terms.set(key, [...(this.terms.get(key) ?? []), term]);
    }
  }

  /** Where terms overlap, the longest holds. */
  find(text: string): { term: Term; range: Range }[] {
    if (this.terms.size === 0) return this.behind?.find(text) ?? [];
    const units = Array.from(text.matchAll(UNIT));
    const found: { term: Term; range: Range }[] = [];
    units.forEach(({ index: start }, first) => {
      let key = '';
      for (let last = first; last < units.length && (last === first || this.begins(key)); last++) {
        const { 0: unit, index } = units[last];
        const range: Range = [start, index + unit.length];
        const term = this.termFor((key += keyOf(unit)), text.slice(...range));
        if (term) found.push({ term, range });
      }
    });
    const isTaken = new Uint8Array(text.length);
    const size = ({ range }: { range: Range }): number => range[1] - range[0];
    return found
      .sort((a, b) => size(b) - size(a))
      .filter(({ range }) => !isTaken.subarray(...range).includes(1) && isTaken.fill(1, ...range))
      .sort((a, b) => a.range[0] - b.range[0]);
  }

  private begins(key: string): boolean {
    return this.beginnings.has(key) || (this.behind?.begins(key) ?? false);
  }

  private termFor(key: string, surface: string): Term | undefined {
    const terms = this.terms.get(key);
    return (
      terms?.find(({ source }) => unitsOf(source).join() === unitsOf(surface).join()) ??
      terms?.find((term) => fitsAnyCase(term) || !/\p{Ll}/u.test(surface)) ??
      this.behind?.termFor(key, surface)
    );
  }
}
