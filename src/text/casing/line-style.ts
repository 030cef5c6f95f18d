/** Sentences in capitals or title case, whose capitals say nothing about their words. */
import type { LineStyle, Token } from '../tokens/token.ts';
import { CAPITALIZED } from './usual-case.ts';

/** Titles leave shorter words in lower case, and acronyms are seldom longer. */
export const LONG_WORD = 4;

/** The words that an English title leaves in lower case. */
export const MINOR_ENGLISH = new Set(
  'a an the and but or nor as at by for from in into of on per to via with'.split(' '),
);

/** What a corpus knows of a word's case. */
export interface Casings {
  /** The word itself, if it is not known in any case. */
  usualForm(word: string): string;
  knows(word: string): boolean;
  /** A capital inside a sentence mostly means a name. */
  readonly marksNames: boolean;
}

/** `PDF` and `US` are no sentences in capitals, but `NO` is, unless the corpus has it as an acronym. */
function isInCapitals(words: readonly string[], casings: Casings): boolean {
  const telling = words.filter((word) => word.length > 1);
  const ordinary = telling.filter((word) => casings.usualForm(word) !== word);
  const known = telling.filter((word) => ordinary.includes(word) || casings.knows(word));
  if (ordinary.length === 0 || 2 * ordinary.length < known.length) return false;
  return ordinary.join('').length >= LONG_WORD || !casings.knows(ordinary[0]);
}

/** One unusual capital may be a name's: `Signor Rossi`. */
function isTitle(words: readonly string[], casings: Casings): boolean {
  if (!/\p{Lu}/u.test(words[0]) || words.some((word) => word.length > LONG_WORD && !/[\p{Lu}\d]/u.test(word)))
    return false;
  const rest = words.slice(1);
  const raised = rest.filter((word) => CAPITALIZED.test(word) && /^\p{Ll}/u.test(casings.usualForm(word)));
  const lowered = rest.filter((word) => /^\p{Ll}/u.test(word));
  return raised.length > 0 && raised.length >= lowered.length && (raised.length > 1 || !casings.marksNames);
}

/** Of a sentence's tokens before they are truecased. */
export function findStyle(tokens: readonly Token[], casings: Casings): LineStyle | undefined {
  const words = tokens.filter(({ text, verbatim }) => !verbatim && /^\p{LC}/u.test(text) && text !== "n't");
  const texts = words.map(({ text }) => text).filter((text) => !/[@/]|^www\./.test(text));
  if (texts.length === 0) return undefined;
  if (texts.some((text) => /(?!ß)\p{Ll}/u.test(text))) return isTitle(texts, casings) ? 'title' : undefined;
  return isInCapitals(texts, casings) ? 'capitals' : undefined;
}

/** Of a sentence that has been read. */
export const styleOf = (tokens: readonly Token[]): LineStyle | undefined =>
  tokens.find(({ text }) => /^\p{L}/u.test(text))?.style;
