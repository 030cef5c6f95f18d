/** What the search may write for a term at one place, and which rules it may take there. */
import type { TermForm } from '../../check/terms/term-index.ts';
import type { Term } from '../../check/terms/term.ts';
import { CAPITALIZED } from '../../text/casing/usual-case.ts';
import { ANY_NUMBER, Inflection, PLURAL, SINGULAR } from '../../text/inflection/inflection.ts';
import { literal, type Token } from '../../text/tokens/token.ts';
import type { Kinship } from './kinship.ts';
import type { TargetForm, TargetForms } from './target-forms.ts';

export interface TermChoice {
  /** What the language model sees. */
  words: string[];
  written: Token;
  /** It needs no rule. */
  isOffered: boolean;
}

export interface TermChoices {
  /** The dictionary form first. */
  choices: TermChoice[];
  /** The source words whose rules it takes. */
  searched: string[];
}

/** A source word whose translations are less often the term's has few rules that are of use. */
const LEAST_SHARE = 0.1;
const USUAL_SHARE = 0.3;
/** In letters, a word such as "of" within a term. */
const LONGEST_LINK = 2;

const wordsOf = (forms: readonly TargetForm[]): string[] =>
  forms.flatMap(({ words }) => (words.length === 1 ? words : []));

const isItself = ({ isCarried }: TargetForm): boolean => !isCarried;

export class TermChooser {
  private readonly forms: TargetForms;
  private readonly kinship: Kinship;
  private readonly sourceInflection?: Inflection;

  constructor(language: string, forms: TargetForms, kinship: Kinship) {
    this.forms = forms;
    this.kinship = kinship;
    this.sourceInflection = Inflection.of(language);
  }

  /** `words` are the source's there, and `surface` is how it writes them. One that `isFixed` is not inflected. */
  choose({ term, number }: TermForm, words: string[], surface: string, isFixed: boolean): TermChoices {
    const { letters } = this.forms;
    const isName = term.source === term.target;
    const choice = ({ words, spelling }: TargetForm, isOffered: boolean): TermChoice => {
      const verbatim = isName || !/^\p{Ll}/u.test(spelling);
      return { words, written: { ...literal(words.join(' '), spelling), verbatim }, isOffered };
    };
    const spell = this.isLowered(term, surface) ? (text: string) => letters.lower(text) : String;
    const spelling = spell(term.target);
    if (isName || isFixed)
      return { choices: [choice(this.forms.asWritten(spelling), true)], searched: words };

    const own = this.forms.of(spelling, term.forms?.map(spell));
    const [forms, searched] = this.searchedAs(words, number, own);
    const offered = this.offered(forms, number, searched);
    const byRules = [
      ...(forms === own ? [] : own),
      ...(forms === own || searched === words
        ? this.relatives({ ...term, target: spelling }, searched, own)
        : []),
      ...(/^\p{Lu}/u.test(surface) ? this.capitalized(own) : []),
    ];
    const choices = [
      ...forms.map((form) => choice(form, offered.includes(form))),
      ...byRules.map((form) => choice(form, false)),
    ];
    return { choices, searched };
  }

  /** Both sides of an entry may have a capital only because they are headwords. */
  private isLowered({ source, target }: Term, surface: string): boolean {
    const isHeadword = CAPITALIZED.test(source) && CAPITALIZED.test(target) && /^\p{Ll}/u.test(surface);
    if (!isHeadword || this.forms.inflection?.grammar.capitalizesNouns) return false;
    return this.forms.isUsuallyLower(target);
  }

  /** The forms of the source's number, where the corpus has any or the language makes them by rule. */
  private offered(forms: TargetForm[], number: number, searched: readonly string[]): TargetForm[] {
    const shown = forms.filter(({ isShown }) => isShown);
    const fitting = shown.filter((form) => form.number & number);
    if (fitting.length > 0) return fitting;
    // The corpus may show that the word has no plural.
    const staysSingular = this.kinship.shareOf(searched.join(' '), wordsOf(shown)) > LEAST_SHARE;
    const regular = number === PLURAL && !staysSingular ? forms.filter(({ isShown }) => !isShown) : [];
    return regular.length > 0 ? regular : shown;
  }

  /**
   * The forms by which the models know a term, and the source words whose rules give them. Where the corpus does not
   * translate the term so, words that it does have stand in on one side or both.
   */
  private searchedAs(words: string[], number: number, own: TargetForm[]): [TargetForm[], string[]] {
    const { forms, kinship } = this;
    const { spelling } = own[0];
    const isUsual = this.isUsual(words, own);
    const ofPart = isUsual && own.length > 1 ? [] : forms.ofLastPart(spelling);
    const byPart = ofPart.length > own.length ? ofPart : [];
    const known = byPart.length > 0 ? byPart : own;
    if (isUsual) return [known, words];
    const source = this.sourceOf(known, number);
    if (source !== undefined) return [known, [source]];
    if (forms.inflection?.grammar.isGenderless) return this.asUsualTranslation(words, number, own);
    const isNew = byPart.length === 0 && !own.some((form) => form.words.some((word) => forms.knows(word)));
    const rhymed =
      isNew && own.length === 1 ? forms.ofRhyme(spelling, (word) => !!kinship.sourceOf(word)) : [];
    return [rhymed.length > 0 ? rhymed : known, words];
  }

  /** Each word of the translation, in some form, is one that the corpus gives for a word of the source. */
  private isUsual(words: readonly string[], own: readonly TargetForm[]): boolean {
    return own[0].words.every((word, at) => {
      const targets = own.filter(isItself).map((form) => form.words.at(at) ?? word);
      const isLink = own[0].words.length > 1 && word.length <= LONGEST_LINK;
      return isLink || words.some((source) => this.kinship.shareOf(source, targets) >= LEAST_SHARE);
    });
  }

  /** The source word that these forms translate, in a number. */
  private sourceOf(forms: readonly TargetForm[], number: number): string | undefined {
    const targets = wordsOf(forms.filter(isItself));
    const usual = targets.length > 0 ? this.kinship.sourceOf(targets[0]) : undefined;
    if (usual === undefined) return undefined;
    const shareOf = (word: string): number => this.kinship.shareOf(word, targets);
    const made = this.sourceInflection?.formsOf([usual]) ?? [{ words: [usual], number: ANY_NUMBER }];
    return made
      .flatMap((form) => (form.number & number && shareOf(form.words[0]) >= LEAST_SHARE ? form.words : []))
      .sort((a, b) => shareOf(b) - shareOf(a))
      .at(0);
  }

  /** The term is written wherever the corpus would write its own translation of the source's head. */
  private asUsualTranslation(words: string[], number: number, own: TargetForm[]): [TargetForm[], string[]] {
    const head = words[this.sourceInflection?.headOf(words) ?? words.length - 1];
    const usual = this.kinship.translationsOf(head, USUAL_SHARE).at(0)?.word;
    if (usual === undefined || !/^\p{Ll}{3}/u.test(usual)) return [own, words];
    // Where the source's form does not tell, the translation's does.
    const isPlural = this.forms.isPlural(usual);
    const [form] = this.offered(own, number === ANY_NUMBER ? (isPlural ? PLURAL : SINGULAR) : number, words);
    return [[{ ...form, words: [usual], number: ANY_NUMBER, isShown: true }], [head]];
  }

  /** Where the source's usual translation is such a word, the glossary has chosen against it. */
  private relatives(term: Term, searched: readonly string[], own: TargetForm[]): TargetForm[] {
    if (own[0].words.length > 1) return [];
    const known = new Set(own.map(({ spelling }) => spelling.toLowerCase()));
    const grammar = this.forms.inflection?.grammar;
    // Where endings are known and compounds are rare, a longer one makes another word: цвет, цветовой.
    const isDerived = (word: string): boolean =>
      !!grammar &&
      !grammar.joinsCompounds &&
      word.length > term.target.length + 1 &&
      ![...known].some((form) => word.endsWith(form));
    const found = this.forms
      .relativesOf(term)
      .filter((word) => !known.has(word.toLowerCase()) && !isDerived(word));
    const usual = this.kinship.translationsOf(searched.join(' ')).at(0)?.word ?? '';
    const isRefused = (word: string): boolean =>
      !!this.forms.inflection && found.includes(usual) && word.toLowerCase().includes(usual.toLowerCase());
    return found.flatMap((word) => (isRefused(word) ? [] : { ...own[0], spelling: word, words: [word] }));
  }

  /** A corpus of labels has rules for words with a capital. */
  private capitalized(forms: readonly TargetForm[]): TargetForm[] {
    const { letters } = this.forms;
    return forms.flatMap((form) => {
      const first = letters.capitalize(form.words[0]);
      if (first === form.words[0] || !this.forms.knows(first)) return [];
      return { ...form, spelling: letters.capitalize(form.spelling), words: form.words.with(0, first) };
    });
  }
}
