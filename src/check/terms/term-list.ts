/** Finds a glossary's terms in a source, and its forbidden ones in a translation, with no model to cut them into words. */
import { Inflection } from '../../text/inflection/inflection.ts';
import type { Range } from '../../text/tokens/token.ts';
import { type IndexOptions, TermIndex, UNIT, type Walk } from './term-index.ts';
import { type Term, tidyEntry } from './term.ts';

export interface FoundTerm {
  term: Term;
  range: Range;
}

interface Languages {
  from: string;
  to: string;
}

/** A shorter word is inside others by chance. */
const SHORTEST_IN_COMPOUND = 5;

/** Every place where a term of an index stands, with all the terms that it may be. */
function scan(index: TermIndex, text: string): { terms: Term[]; range: Range }[] {
  const units = Array.from(text.matchAll(UNIT));
  return units.flatMap(({ index: start }, first) => {
    const found = [];
    let walk: Walk<Term> | undefined;
    for (let last = first; last < units.length && (walk = index.advance(walk, units[last][0])); last++) {
      const range: Range = [start, units[last].index + units[last][0].length];
      const terms = index.formsAt(walk, text.slice(...range)).map(({ term }) => term);
      if (terms.length > 0) found.push({ terms, range });
    }
    return found;
  });
}

const pairOf = (source: string, target: string): string => `${source}\n${target}`.toLowerCase();

export class TermList {
  private readonly required: Term[];
  private readonly forbidden: Term[];
  private readonly forbiddenPairs: Set<string>;
  private readonly indexes = new Map<string, TermIndex>();
  private readonly behind?: TermList;
  private readonly isFormOf: IndexOptions['isFormOf'];

  /** The terms of the list `behind` hold too, unless this one has the same or forbids them. */
  constructor(terms: readonly Term[], behind?: TermList, isFormOf?: IndexOptions['isFormOf']) {
    const tidied = terms.map(tidyEntry);
    this.required = tidied.filter(({ forbidden }) => !forbidden);
    this.forbidden = tidied.filter(({ forbidden }) => forbidden);
    this.forbiddenPairs = new Set(this.forbidden.map(({ source, target }) => pairOf(source, target)));
    this.behind = behind;
    this.isFormOf = isFormOf;
  }

  get forbidsAny(): boolean {
    return this.forbidden.length > 0 || !!this.behind?.forbidsAny;
  }

  /** Whether this list forbids what a term of the list behind it asks for. */
  overrules({ source, target }: Term): boolean {
    return [source, ''].some((from) => this.forbiddenPairs.has(pairOf(from, target)));
  }

  /** The terms that must be used. Where they overlap, the longest holds. */
  find(text: string, language = ''): FoundTerm[] {
    const found = this.findAll(text, language);
    const isTaken = new Uint8Array(found.length > 0 ? text.length : 0);
    const size = ({ range }: FoundTerm): number => range[1] - range[0];
    return found
      .sort((a, b) => size(b) - size(a))
      .filter(({ range }) => !isTaken.subarray(...range).includes(1) && isTaken.fill(1, ...range))
      .sort((a, b) => a.range[0] - b.range[0]);
  }

  /** What a translation of `source` may not hold. What another of its terms asks for is allowed. */
  forbiddenFor(source: string, { from, to }: Languages): Term[] {
    const forbidden = this.forbiddenBy(source, from);
    const required = forbidden.length > 0 ? this.find(source, from) : [];
    if (required.length === 0) return forbidden;
    const asked = this.placesOf(required.map(({ term }) => term.target).join('\n'), to, forbidden);
    return forbidden.filter(({ target }) => !asked.some(({ term }) => term.target === target));
  }

  /** Where a translation holds any of these forbidden terms: inflected too, or in a compound. */
  placesOf(text: string, language: string, terms: readonly Term[]): FoundTerm[] {
    if (terms.length === 0) return [];
    const targets = new Map(terms.map((term) => [term.target, term]));
    const found = this.forbiddenWordsIn(text, language).flatMap(({ terms: held, range }) => {
      const term = held.map(({ source }) => targets.get(source)).find(Boolean);
      return term ? [{ term, range }] : [];
    });
    if (!Inflection.of(language)?.grammar.joinsCompounds) return found;
    const lower = text.toLowerCase();
    const inside = terms.flatMap((term): FoundTerm[] => {
      const start = term.target.length < SHORTEST_IN_COMPOUND ? -1 : lower.indexOf(term.target.toLowerCase());
      if (start < 0 || found.some((one) => one.term === term)) return [];
      const end = start + term.target.length;
      const [before, after] = [/\p{L}*$/u.exec(text.slice(0, start)), /^\p{L}*/u.exec(text.slice(end))];
      const range: Range = [start - (before?.[0].length ?? 0), end + (after?.[0].length ?? 0)];
      // A letter or two more makes another word, and no compound.
      return range[1] - range[0] >= term.target.length + 3 ? [{ term, range }] : [];
    });
    return [...found, ...inside];
  }

  private findAll(text: string, language: string): FoundTerm[] {
    const own = this.scan('required', text, language, () => this.required);
    const behind = this.behind?.findAll(text, language).filter(({ term }) => !this.overrules(term)) ?? [];
    return [...own.map(({ terms, range }) => ({ term: terms[0], range })), ...behind];
  }

  private forbiddenBy(source: string, language: string): Term[] {
    const called = this.scan('forbidding', source, language, () => this.forbidden).flatMap(
      ({ terms }) => terms,
    );
    const always = this.forbidden.filter((term) => !term.source);
    return [...new Set(called), ...always, ...(this.behind?.forbiddenBy(source, language) ?? [])];
  }

  /** The terms found have the forbidden words as their sources. */
  private forbiddenWordsIn(text: string, language: string): ReturnType<typeof scan> {
    const words = (): Term[] => this.forbidden.map(({ target }) => ({ source: target, target: '' }));
    return [
      ...this.scan('forbidden', text, language, words),
      ...(this.behind?.forbiddenWordsIn(text, language) ?? []),
    ];
  }

  private scan(
    kind: 'required' | 'forbidding' | 'forbidden',
    text: string,
    language: string,
    terms: () => Term[],
  ): ReturnType<typeof scan> {
    if ((kind === 'required' ? this.required : this.forbidden).length === 0) return [];
    const key = `${kind} ${language}`;
    const isFormOf = kind === 'forbidden' ? undefined : this.isFormOf;
    const index = this.indexes.get(key) ?? new TermIndex(terms(), { language, isFormOf });
    this.indexes.set(key, index);
    return scan(index, text);
  }
}
