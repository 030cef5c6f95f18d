/** Truecasing: a word that starts a sentence is read in the form that it usually has elsewhere. */
import type { Ints } from '../../base/columns/ints.ts';
import { IntList } from '../../base/lists.ts';
import { sentenceStarts } from '../tokens/breaks.ts';
import { CAPITALIZED } from './usual-case.ts';
import { FLAG_BITS, type Forms, STARTS_SENTENCE } from '../tokens/forms.ts';
import type { LetterCase } from './letter-case.ts';
import { type Casings, findStyle, LONG_WORD, MINOR_ENGLISH } from './line-style.ts';
import { capitalsMarkNames, continuesPhrase, introducesName } from './names.ts';
import { FOLLOWS_NAMES, learnNameClues, NEVER_OPENS } from './opening-names.ts';
import type { Token } from '../tokens/token.ts';
import { FIRST_WORD, UNKNOWN, Vocabulary } from '../vocabulary.ts';

export interface TruecaserFields {
  /** A vocabulary of the lower-case spellings of the words that usually have capitals. */
  caseKeyUnits: Ints;
  caseKeyStarts: Ints;
  caseKeySlots: Ints;
  /** For each of those, the word's id. */
  usualForms: Int32Array;
  /** 1 for each word whose full stop is usually followed by lower case: an abbreviation on no list. */
  abbreviations: Uint8Array;
  capitalizesSentences: boolean;
  /** From `learnNameClues`. Formats 1 and 2 lack them. */
  nameClues?: Uint8Array;
}

/** `words` has the id of every item of the corpus, and `usual` is from `chooseCasing`. */
export function learnTruecaser(
  forms: Forms,
  usual: readonly string[],
  words: Int32Array,
  vocabulary: Vocabulary,
  letters: LetterCase,
  entries: number,
): TruecaserFields {
  const { texts } = forms;
  const { items, starts } = forms.lines;
  const keys = new Vocabulary();
  const usualForms = new IntList();
  usualForms.append(new Int32Array(FIRST_WORD));
  for (const word of usual) {
    const key = letters.lower(word);
    if (key !== word && keys.add(key) === usualForms.length) usualForms.push(vocabulary.id(word));
  }

  // Lower case and scripts without case vote against capitals; digits abstain.
  const votes = Int8Array.from(texts, (text) =>
    /^[\p{Lu}\p{Lt}]/u.test(text) ? 1 : /^\p{L}/u.test(text) ? -1 : 0,
  );
  const stop = vocabulary.id('.');
  const afterStop = new Int32Array(vocabulary.size);
  let total = 0;
  for (let line = entries; line + 1 < starts.length; line++) {
    for (let at = starts[line]; at < starts[line + 1]; at++) {
      if (!(items[at] & STARTS_SENTENCE)) continue;
      const vote = votes[items[at] >> FLAG_BITS];
      if (at - 2 >= starts[line] && words[at - 1] === stop) afterStop[words[at - 2]] += vote;
      else total += vote;
    }
  }
  const { units, starts: keyStarts, slots } = keys.packed();
  return {
    caseKeyUnits: units,
    caseKeyStarts: keyStarts,
    caseKeySlots: slots,
    usualForms: usualForms.view(),
    abbreviations: Uint8Array.from(afterStop, (vote) => (vote < -1 ? 1 : 0)),
    capitalizesSentences: total > 0,
    nameClues: learnNameClues(forms, words, vocabulary, entries),
  };
}

export class Truecaser implements Casings {
  private readonly fields: TruecaserFields;
  private readonly vocabulary: Vocabulary;
  private readonly letters: LetterCase;
  private readonly keys: Vocabulary;
  private capitalsMarkNames?: boolean;

  constructor(fields: TruecaserFields, vocabulary: Vocabulary, letters: LetterCase) {
    this.fields = fields;
    this.vocabulary = vocabulary;
    this.letters = letters;
    this.keys = new Vocabulary({
      units: fields.caseKeyUnits,
      starts: fields.caseKeyStarts,
      slots: fields.caseKeySlots,
    });
  }

  get marksNames(): boolean {
    return (this.capitalsMarkNames ??= capitalsMarkNames(this.vocabulary, this.letters));
  }

  knows(word: string): boolean {
    return this.vocabulary.id(word) !== UNKNOWN;
  }

  /** Whether the token at `at` is a stop that ends no sentence, though it is not joined to its word: `ca. 5`. */
  abbreviates(tokens: readonly Token[], at: number): boolean {
    if (at === 0 || tokens[at].text !== '.') return false;
    const word = tokens[at - 1].text;
    if (/^\p{Ll}{1,2}$/u.test(word) && /^\d/.test(tokens.at(at + 1)?.text ?? '')) return true;
    return this.fields.abbreviations[this.vocabulary.id(word)] === 1;
  }

  /** Gives their usual form to first words, to words in a casing never seen, and to all of a styled sentence. */
  truecase(tokens: Token[]): void {
    const starts = sentenceStarts(tokens);
    const sentences = starts.map((start, nth) => tokens.slice(start, starts.at(nth + 1)));
    const written = starts.map((start) => tokens[start].text);
    for (const sentence of sentences) {
      const style = findStyle(sentence, this);
      sentence.forEach((token, at) => {
        if (style) token.style = style;
        if (this.isKnownAsLabel(token, sentence[at - 1])) token.verbatim = true;
        if (token.verbatim) return;
        if (this.isName(token, sentence[at - 1])) token.isName = true;
        else this.recase(token, this.readAs(token, sentence[at - 1]));
      });
    }
    const names = new Set(tokens.flatMap(({ isName, text }) => (isName ? text : [])));
    sentences.forEach(([first, second], nth) => {
      const text = written[nth];
      if (first.style || first.verbatim || text === first.text) return;
      if (names.has(text) || this.opensAsName(text, first, second))
        Object.assign(first, { text, isName: true });
    });
  }

  private recase(token: Token, text: string): void {
    if (text !== token.text && token.style !== 'capitals' && /.\p{Lu}/u.test(token.text))
      token.hasOwnCapitals = true;
    token.text = text;
  }

  /** Inside a sentence, it has a capital that the corpus never gave that word. */
  private isName({ text, style }: Token, previous?: Token): boolean {
    if (style || !previous || !CAPITALIZED.test(text) || this.knows(text)) return false;
    if (!/^\p{Ll}/u.test(this.usualForm(text))) return false;
    return introducesName(previous) || (continuesPhrase(previous) && this.marksNames);
  }

  private opensAsName(written: string, first: Token, second?: Token): boolean {
    const has = ({ text }: Token, clue: number): boolean =>
      !!((this.fields.nameClues?.[this.vocabulary.id(text)] ?? 0) & clue);
    if (!second || !has(first, NEVER_OPENS) || !has(second, FOLLOWS_NAMES)) return false;
    return CAPITALIZED.test(written) && !this.knows(written) && this.marksNames;
  }

  /** A corpus that has never seen Mr. knows Brown only as a label, whose rules must not translate Mr. Brown. */
  private isKnownAsLabel({ text }: Token, previous?: Token): boolean {
    if (!previous || !introducesName(previous) || this.knows(previous.text)) return false;
    return CAPITALIZED.test(text) && this.knows(text) && !this.marksNames;
  }

  /** The first word of a sentence has no `previous`. */
  private readAs({ text, style }: Token, previous?: Token): string {
    if (style === 'capitals') {
      const usual = this.usualForm(text);
      // In lower case, an unknown word can be taken apart or read as a similar one.
      return this.knows(usual) || text.length <= LONG_WORD ? usual : this.letters.lower(text);
    }
    const isCapitalized = CAPITALIZED.test(text);
    // A corpus of labels has rules for their capitalised words, though seldom for The or Of.
    const isRaised =
      style === 'title' &&
      (this.marksNames || (MINOR_ENGLISH.has(text.toLowerCase()) && continuesPhrase(previous)));
    if (isCapitalized && (!previous || isRaised)) return this.usualForm(text);
    return this.knows(text) ? text : this.usualForm(text);
  }

  /** Capitalises the sentences of a translation, in place. */
  capitalize(
    words: readonly { id: number; text: string; spelling: string; copy?: Token }[],
    isFragment: boolean,
  ): void {
    if (!this.fields.capitalizesSentences) return;
    const capitalize = (word: (typeof words)[number] | undefined): void => {
      if (word && !word.copy?.verbatim && !word.copy?.value)
        word.spelling = this.letters.capitalize(word.spelling);
    };
    words.forEach(({ copy }, at) => copy?.precedesCapital && capitalize(words.at(at + 1)));
    sentenceStarts(words).forEach((at, sentence) => {
      if (sentence === 0 && isFragment) return;
      if (at > 1 && words[at - 1].text === '.' && this.fields.abbreviations[words[at - 2].id]) return;
      capitalize(words[at]);
    });
  }

  usualForm(word: string): string {
    const lower = this.letters.lower(word);
    const id = this.fields.usualForms[this.keys.id(lower)] || this.vocabulary.id(lower);
    return id === UNKNOWN ? word : this.vocabulary.word(id);
  }
}
