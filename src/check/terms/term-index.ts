/** The sources of terms in all their forms, to be matched word by word in a text or a lattice. */
import { PairIndex } from '../../base/pair-index.ts';
import { LetterCase } from '../../text/casing/letter-case.ts';
import { UNSPACED } from '../../text/characters.ts';
import { ANY_NUMBER, Inflection } from '../../text/inflection/inflection.ts';
import { fitsAnyCase, type Term } from './term.ts';

/** In a script without spaces each letter is a unit, so a term is found however its surroundings have it cut. */
export const UNIT: RegExp = new RegExp(String.raw`[[\p{L}\p{M}\p{N}]--${UNSPACED}]+|\S`, 'gv');
export const unitsOf = (text: string): string[] => text.normalize('NFKC').match(UNIT) ?? [];

/** A term in one of its forms. */
export interface TermForm<Entry extends Term = Term> {
  term: Entry;
  number: number;
  /** It is not as the glossary has it. */
  isInflected: boolean;
}

interface StoredForm<Entry extends Term> extends TermForm<Entry> {
  /** Its letters and digits. */
  letters: string;
}

/** What some words have matched. */
export interface Walk<Entry extends Term> {
  /** Negative if no term goes on from here. */
  node: number;
  forms: readonly StoredForm<Entry>[];
}

export interface IndexOptions {
  language: string;
  /** Cuts a term into words, as the text will be. */
  read?: (text: string) => string[];
  /** Whether a word that looks like a form of the term is one, if a corpus tells. */
  isFormOf?: (word: string, term: Term) => boolean | undefined;
}

const ROOT = -1;
// In letters, for languages whose endings are not known.
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 5;
const bare = (text: string): string => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');

export class TermIndex<Entry extends Term = Term> {
  private readonly units = new Map<string, number>();
  private readonly trie = new PairIndex();
  private readonly forms = new Map<number, StoredForm<Entry>[]>();
  /** Where endings are not known: by the node of a stem, the terms that any short ending may follow. */
  private readonly stems = new Map<number, StoredForm<Entry>[]>();
  private readonly letters: LetterCase;
  private readonly isFormOf: IndexOptions['isFormOf'];

  /** Of terms with one source, the last holds. */
  constructor(terms: readonly Entry[], { language, read = unitsOf, isFormOf }: IndexOptions) {
    this.letters = new LetterCase(language);
    this.isFormOf = isFormOf;
    const inflection = Inflection.of(language);
    for (const term of terms.toReversed()) {
      const words = read(term.source);
      const isName = term.source === term.target;
      const [own, ...others] = (!isName && inflection?.formsOf(words)) || [{ words, number: ANY_NUMBER }];
      this.add(this.forms, words, {
        term,
        number: own.number,
        isInflected: false,
        letters: bare(term.source),
      });
      for (const { words, number } of others)
        this.add(this.forms, words, { term, number, isInflected: true, letters: bare(words.join('')) });
      if (!inflection && !isName) this.addStems(words, term);
    }
  }

  /** Nothing, if the word neither ends nor continues a term. */
  advance(walk: Walk<Entry> | undefined, word: string): Walk<Entry> | undefined {
    if (walk && walk.node < 0) return undefined;
    const units = unitsOf(word);
    let [before, node] = [ROOT, walk?.node ?? ROOT];
    for (const [nth, unit] of units.entries()) {
      if (nth > 0 && node < 0) return undefined;
      [before, node] = [node, this.step(node, unit)];
    }
    const forms = [...(this.forms.get(node) ?? []), ...this.withStemOf(before, units.at(-1) ?? '')];
    return node < 0 && forms.length === 0 ? undefined : { node, forms };
  }

  /** The terms that `surface` may be, the best first: as the glossary has them, then in the text's own case. */
  formsAt({ forms }: Walk<Entry>, surface: string): TermForm<Entry>[] {
    if (forms.length === 0) return [];
    const letters = bare(surface);
    const rank = (form: StoredForm<Entry>): number =>
      2 * Number(form.isInflected) + Number(form.letters !== letters);
    return forms
      .filter((form) => form.letters === letters || fitsAnyCase(form.term) || !/\p{Ll}/u.test(letters))
      .filter(({ isInflected, term }) => !isInflected || this.isFormOf?.(surface, term) !== false)
      .sort((a, b) => rank(a) - rank(b));
  }

  private keyOf(unit: string): string {
    return this.letters.lower(unit).replaceAll('ё', 'е');
  }

  private step(node: number, unit: string): number {
    const id = this.units.get(this.keyOf(unit));
    return id === undefined ? -1 : this.trie.find(node, id);
  }

  private add(table: typeof this.forms, words: readonly string[], form: StoredForm<Entry>): void {
    const node = words.flatMap(unitsOf).reduce((from, unit) => {
      const key = this.keyOf(unit);
      const id = this.units.get(key) ?? this.units.size;
      this.units.set(key, id);
      return this.trie.add(from, id);
    }, ROOT);
    if (node === ROOT) return;
    if (!table.get(node)?.push(form)) table.set(node, [form]);
  }

  /** An ending may follow the last word, or replace as much as two letters of it. */
  private addStems(words: readonly string[], term: Entry): void {
    const last = words.at(-1) ?? '';
    if (!/^[\p{L}\p{M}]+$/u.test(last) || unitsOf(last).length > 1) return;
    const form = { term, number: ANY_NUMBER, isInflected: true, letters: bare(term.source) };
    const shortest = Math.max(/\p{sc=Hangul}/u.test(last) ? 2 : SHORTEST_STEM, last.length - 2);
    for (let end = last.length; end >= shortest; end--)
      this.add(this.stems, words.with(-1, last.slice(0, end)), form);
  }

  /** Without a corpus to say so, only a term that is there whole is trusted. */
  private withStemOf(node: number, unit: string): StoredForm<Entry>[] {
    const found: StoredForm<Entry>[] = [];
    for (let cut = 0; this.stems.size > 0 && cut <= LONGEST_ENDING && cut < unit.length; cut++) {
      const stem = unit.slice(0, unit.length - cut);
      for (const form of this.stems.get(this.step(node, stem)) ?? []) {
        const isWhole = this.keyOf(form.letters).endsWith(this.keyOf(stem));
        if (isWhole ? cut > 0 : this.isFormOf?.(unit, form.term)) found.push(form);
      }
    }
    return found;
  }
}
