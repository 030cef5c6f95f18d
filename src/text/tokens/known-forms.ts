/** Reads a token that a corpus lacks as the same thing in the corpus's own writing. */
import { UNKNOWN, type Vocabulary } from '../vocabulary.ts';
import { CLAUSE_SPACE } from './clause-spaces.ts';
import { endingOf } from './endings.ts';
import type { Token } from './token.ts';

/** The marks that end sentences in the most widely written scripts. */
const END_MARKS = [...'.?!。।؟۔։።။។'];

/** The vocabulary's mark for ending a sentence as `mark` does, such as . for । */
export function knownEndMark(mark: string, vocabulary: Vocabulary): string | undefined {
  const ending = mark.length === 1 && endingOf(mark);
  if (!ending) return undefined;
  return END_MARKS.find((other) => endingOf(other) === ending && vocabulary.id(other) !== UNKNOWN);
}

export function toKnownForms(tokens: Token[], line: string, vocabulary: Vocabulary): Token[] {
  const isKnown = (text: string): boolean => vocabulary.id(text) !== UNKNOWN;
  for (const token of tokens) {
    if (token.verbatim || isKnown(token.text)) continue;
    // Models of formats 1 and 2 have words with their joiners and their own digits.
    const written = line.slice(token.start, token.end);
    const isOldForm = /[\u200c\u200d]|(?!\d)\p{Nd}/u.test(written) && isKnown(written);
    token.text = isOldForm ? written : (knownEndMark(token.text, vocabulary) ?? token.text);
  }
  return isKnown(CLAUSE_SPACE) ? tokens : tokens.filter(({ spelling }) => spelling !== ' ');
}
