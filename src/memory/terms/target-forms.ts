/** The forms of a term's translation that the corpus or the glossary shows. */
import { lowerBound } from '../../align/lexicon.ts';
import { range } from '../../base/lists.ts';
import { fold, holdsTerm } from '../../check/terms/holds.ts';
import type { Term } from '../../check/terms/term.ts';
import { LetterCase } from '../../text/casing/letter-case.ts';
import { ANY_NUMBER, Inflection, PLURAL } from '../../text/inflection/inflection.ts';
import type { TextModel } from '../../text/text-model.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';

export interface TargetForm {
  spelling: string;
  /** What rules and language models know it by. */
  words: string[];
  number: number;
  /** The corpus or the glossary has it. Any other is a regular plural. */
  isShown: boolean;
  /** The corpus has it only as the end of a compound, which `words` holds. */
  isCarried?: boolean;
}

/** In letters, of a compound's parts. */
const SHORTEST_PART = 3;
const SHORTEST_HEAD = 4;
const LONGEST_RHYME = 6;

export class TargetForms {
  private static readonly known = new WeakMap<TextModel, TargetForms>();
  readonly letters: LetterCase;
  readonly inflection?: Inflection;
  private readonly target: TextModel;
  /** The vocabulary, folded, with where each word ends. */
  private listed?: { text: string; ends: Int32Array };

  private constructor(target: TextModel) {
    this.target = target;
    this.letters = new LetterCase(target.settings.language);
    this.inflection = Inflection.of(target.settings.language);
  }

  /** One serves all of a model's glossaries. */
  static for(target: TextModel): TargetForms {
    const forms = this.known.get(target) ?? new TargetForms(target);
    this.known.set(target, forms);
    return forms;
  }

  knows(word: string): boolean {
    return this.target.vocabulary.id(word) !== UNKNOWN;
  }

  isUsuallyLower(text: string): boolean {
    return /^\p{Ll}/u.test(this.target.readWords(text).at(0)?.text ?? '');
  }

  /** Whether the word is the plural of a shorter one, or of one with another last letter, that the corpus has. */
  isPlural(word: string): boolean {
    return [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`].some(
      (lemma) =>
        this.knows(lemma) &&
        this.inflection?.formsOf([lemma]).some((form) => form.number === PLURAL && form.words[0] === word),
    );
  }

  /** A noun is not read as the verb that is commoner: Suche, suche. */
  wordsOf(spelling: string): string[] {
    const keepsCapitals = this.inflection?.grammar.capitalizesNouns && this.target.settings.case !== 'lower';
    const words = this.target.readWords(spelling).map(({ text, start, end }) => {
      const surface = spelling.slice(start, end);
      return this.letters.lower(surface) === text && (keepsCapitals || this.knows(surface)) ? surface : text;
    });
    return words.length > 0 ? words.flatMap((word) => this.target.cutter?.cut(word) ?? word) : [spelling];
  }

  asWritten(spelling: string, number: number = ANY_NUMBER): TargetForm {
    return { spelling, words: this.wordsOf(spelling), number, isShown: true };
  }

  /** The dictionary form comes first. `listed` are the glossary's. */
  of(spelling: string, listed: readonly string[] = []): TargetForm[] {
    const made = this.inflect(spelling);
    const isListed = (form: TargetForm): boolean => listed.includes(form.spelling);
    const isRegular = !!this.inflection?.grammar.isRegular;
    // Where a noun has only two forms, one that the glossary lists is the plural.
    const others = listed
      .filter((form) => !made.some((one) => one.spelling === form))
      .map((form) => this.asWritten(form, isRegular ? PLURAL : ANY_NUMBER));
    const own = made.flatMap((form, nth) => {
      if (nth === 0 || isListed(form)) return { ...form, isShown: true };
      return (isRegular && listed.length > 0) || !(form.isShown || form.isRegular) ? [] : form;
    });
    return [...own, ...others];
  }

  /**
   * A compound that the corpus hardly has is known by its last part, whose gender and endings it shares:
   * Zielverzeichnisses by Verzeichnisses.
   */
  ofLastPart(spelling: string): TargetForm[] {
    if (!this.inflection?.grammar.joinsCompounds || !/^[\p{L}\d-]+$/u.test(spelling)) return [];
    const isCapitalized = this.inflection.grammar.capitalizesNouns && /\p{Lu}/u.test(spelling);
    for (let cut = SHORTEST_PART; cut <= spelling.length - SHORTEST_HEAD; cut++) {
      const [start, part] = [spelling.slice(0, cut), spelling.slice(cut)];
      const forms = this.inflect(isCapitalized ? this.letters.capitalize(part) : part).filter(
        ({ isShown }) => isShown,
      );
      if (forms.length < 2 || this.letters.lower(forms[0].words[0]) !== this.letters.lower(part)) continue;
      const recase = (form: string): string => (/^\p{Ll}/u.test(part) ? this.letters.lower(form) : form);
      return forms.map((form) => ({ ...form, spelling: start + recase(form.spelling) }));
    }
    return [];
  }

  /** A word that the corpus lacks is known by one that ends in the same way, and so likely has its gender. */
  ofRhyme(spelling: string, isNoun: (word: string) => boolean): TargetForm[] {
    if (!/^[\p{L}-]+$/u.test(spelling)) return [];
    const isLower = (word: string): boolean => /^\p{Ll}/u.test(word);
    for (let length = Math.min(LONGEST_RHYME, spelling.length); length >= SHORTEST_PART; length--) {
      const rhyme = this.wordsWith(`${fold(spelling.slice(-length))}\n`).find(
        (word) => isLower(word) === isLower(spelling) && isNoun(word),
      );
      if (rhyme) return [{ spelling, words: [rhyme], number: ANY_NUMBER, isShown: true }];
    }
    return [];
  }

  /** The corpus's words that hold a term of one word: in a compound, or with an ending that its paradigms lack. */
  relativesOf(term: Term): string[] {
    const word = fold(term.target);
    const start = word.slice(0, Math.max(SHORTEST_PART, word.length - SHORTEST_PART));
    return this.wordsWith(start).filter((other) => holdsTerm(other, term, this.target.settings.language));
  }

  /** The words that have these letters, once folded. A line break stands for a word's end. */
  private wordsWith(letters: string): string[] {
    const { vocabulary } = this.target;
    if (!this.listed) {
      const words = range(vocabulary.size).map((id) => `${fold(vocabulary.word(id))}\n`);
      let end = 0;
      this.listed = { text: words.join(''), ends: Int32Array.from(words, ({ length }) => (end += length)) };
    }
    const { text, ends } = this.listed;
    const found: string[] = [];
    for (let at = text.indexOf(letters), id = 0; at >= 0; at = text.indexOf(letters, ends[id])) {
      id = lowerBound(ends, at + 1, id, ends.length);
      found.push(vocabulary.word(id));
    }
    return found;
  }

  /** The word itself if the corpus has it, or else a compound that ends in it. */
  private carrierOf(word: string): string | undefined {
    if (this.knows(word)) return word;
    if (!this.inflection?.grammar.joinsCompounds || word.length <= SHORTEST_HEAD) return undefined;
    const end = this.letters.lower(word);
    return this.wordsWith(`${fold(word)}\n`).find(
      (other) => other.endsWith(end) && other.length >= end.length + SHORTEST_PART,
    );
  }

  /** All that the language's endings make. One is shown if the corpus has its head. */
  private inflect(spelling: string): (TargetForm & { isRegular: boolean })[] {
    const { inflection } = this;
    const tokens = this.target.readWords(spelling);
    if (!inflection || tokens.length === 0) return [{ ...this.asWritten(spelling), isRegular: false }];
    const surfaces = tokens.map(({ start, end }) => spelling.slice(start, end));
    const head = inflection.headOf(surfaces);
    const forms = inflection.formsOf(surfaces).map(({ words, number, isRegular }) => {
      const written = tokens.reduceRight(
        (text, { start, end }, at) => text.slice(0, start) + words[at] + text.slice(end),
        spelling,
      );
      const form = this.asWritten(written, number);
      const known = this.carrierOf(form.words[head] ?? '');
      return {
        ...form,
        ...(known && known !== form.words[head] && { words: form.words.with(head, known), isCarried: true }),
        isRegular,
        isShown: !!known,
      };
    });
    // Of two endings that an adjective may have, a language model cannot judge one that it has never seen.
    const isWhole = ({ words }: TargetForm): boolean => words.every((word) => this.knows(word));
    const heads = new Set(forms.filter(isWhole).map(({ words }) => words[head]));
    return forms.filter(
      (form, nth) => nth === 0 || form.isRegular || isWhole(form) || !heads.has(form.words[head]),
    );
  }
}
