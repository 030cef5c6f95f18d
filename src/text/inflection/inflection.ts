/** Makes the forms of a noun, or of a phrase round one, from its dictionary form. */
import { primaryLanguage } from '../languages/language-code.ts';
import type { Grammar } from './grammar.ts';
import { GRAMMARS } from './grammars.ts';

/** A form may be both. */
export const SINGULAR = 1;
export const PLURAL = 2;
export const ANY_NUMBER = SINGULAR | PLURAL;

export interface PhraseForm {
  words: string[];
  number: number;
  /** It is the plural that a speaker would make of a new word. */
  isRegular: boolean;
}

interface Paradigm {
  /** The dictionary form's. */
  ending: string;
  /** Rival endings for each case of the singular, and then of the plural. */
  columns: string[][];
}

/** Nothing longer is a phrase that people inflect. */
const MOST_WORDS = 8;
const UMLAUTS: Record<string, string> = { a: 'ä', o: 'ö', u: 'ü', au: 'äu' };

function parse(paradigm: string): Paradigm {
  const cells = paradigm.split(' ').filter((cell) => cell !== '|');
  const columns = cells.map((cell) => cell.split('/').map((ending) => ending.replace('-', '')));
  return { ending: columns[0][0], columns };
}

/** The form has the capitals that the word has. */
function withEnding(word: string, { length }: string, ending: string): string {
  const plain = word.toLowerCase().slice(0, word.length - length) + ending.replace('¨', '');
  const form = ending.startsWith('¨')
    ? plain.replace(/(?<![ae])(?:au|[aou])(?=[^aouäöüei]+(?:e[lnr]{0,2})?$)/, (vowel) => UMLAUTS[vowel])
    : plain;
  return form.replace(/./g, (letter, at: number) => {
    if (word.charAt(at) === word.charAt(at).toLowerCase()) return letter;
    return word[at].toLowerCase() === letter ? word[at] : letter.toUpperCase();
  });
}

/** A long ending may be a whole word, as that of child is. */
const fits = (word: string, { ending }: Paradigm): boolean =>
  word.toLowerCase().endsWith(ending) && (word.length > ending.length || ending.length > 2);

const isInflected = (word: string): boolean => /^\p{L}{3,40}$|^\p{Lu}{2}$/u.test(word);

export class Inflection {
  private static readonly known = new Map<Grammar, Inflection>();
  readonly grammar: Grammar;
  private readonly nouns: Paradigm[];
  private readonly adjectives: Paradigm[];
  private readonly links: Set<string>;

  private constructor(grammar: Grammar) {
    this.grammar = grammar;
    this.nouns = grammar.nouns.map(parse);
    this.adjectives = (grammar.adjectives ?? []).map(parse);
    this.links = new Set(grammar.links?.split(' '));
  }

  static of(language: string): Inflection | undefined {
    const grammar = GRAMMARS[primaryLanguage(language)];
    if (grammar && !this.known.has(grammar)) this.known.set(grammar, new Inflection(grammar));
    return grammar && this.known.get(grammar);
  }

  /** The place of the word that the others agree with. */
  headOf(words: readonly string[]): number {
    const end = this.endOf(words);
    if (this.grammar.head === 'last') return end - 1;
    const noun = this.grammar.head === 'first' ? 0 : words.findIndex((word) => !this.adjectiveOf(word));
    let head = noun < 0 ? end - 1 : noun;
    while (words[head + 1] === '-' && head + 2 < end) head += 2;
    return head;
  }

  /** Each once, and the dictionary form first. `words` includes marks such as hyphens. */
  formsOf(words: readonly string[]): PhraseForm[] {
    const forms = new Map<string, PhraseForm>();
    const add = (form: string[], number: number, isRegular = false): void => {
      const known = forms.get(form.join(' '));
      if (!known) forms.set(form.join(' '), { words: form, number, isRegular });
      else Object.assign(known, { number: known.number | number, isRegular: known.isRegular || isRegular });
    };
    const head = this.headOf(words);
    const paradigms = words.length > MOST_WORDS ? [] : this.paradigmsOf(words[head] ?? '');
    add([...words], paradigms.length > 0 ? SINGULAR : ANY_NUMBER);
    for (const paradigm of paradigms) {
      const { ending, columns } = paradigm;
      columns.forEach((rivals, column) => {
        const number = 2 * column < columns.length ? SINGULAR : PLURAL;
        const isRegular = !!this.grammar.isRegular && number === PLURAL;
        rivals.forEach((rival, nth) => {
          const noun = words.with(head, withEnding(words[head], ending, rival));
          for (const form of this.agree(noun, head, column)) add(form, number, isRegular && nth === 0);
        });
      });
    }
    return [...forms.values()];
  }

  private endOf(words: readonly string[]): number {
    const link = words.findIndex(
      (word, at) =>
        at > 0 && words[at - 1] !== '-' && this.links.has(word.toLowerCase().replace(/['’]$/, '')),
    );
    return link < 0 ? words.length : link;
  }

  /** An adjective may serve as a noun. Where there are no cases, what a word ends in leaves no choice. */
  private paradigmsOf(word: string): Paradigm[] {
    if (!isInflected(word)) return [];
    const { capitalizesNouns, isRegular } = this.grammar;
    if (capitalizesNouns && /^\p{Ll}/u.test(word)) return [];
    const nouns = this.nouns.filter((paradigm) => fits(word, paradigm));
    const adjective = this.adjectiveOf(word);
    return adjective ? [...nouns, adjective] : isRegular ? nouns.slice(-1) : nouns;
  }

  private adjectiveOf(word: string): Paradigm | undefined {
    if (!isInflected(word) || (this.grammar.capitalizesNouns && !/^\p{Ll}/u.test(word))) return undefined;
    return this.adjectives.findLast((paradigm) => fits(word, paradigm));
  }

  /** The phrase with the words that follow the head's case and number in that column, once for each rival ending. */
  private agree(words: string[], head: number, column: number): string[][] {
    const { head: order, trailingAdjectives } = this.grammar;
    const end = order === 'first' ? this.endOf(words) : head + (trailingAdjectives ? 2 : 0);
    const paradigms = words.map((word, at) => {
      if (at === head || at >= end || words[at + 1] === '-') return undefined;
      return order === 'first' ? this.paradigmsOf(word).at(-1) : this.adjectiveOf(word);
    });
    return (order === 'first' ? [0] : [0, -1]).map((rival) =>
      words.map((word, at) => {
        const paradigm = paradigms[at];
        return paradigm ? withEnding(word, paradigm.ending, paradigm.columns[column].at(rival) ?? '') : word;
      }),
    );
  }
}
