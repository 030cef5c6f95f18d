/** Where sentences and clauses end. Case plays no part, so truecased tokens will do. */
import { LETTER_OR_DIGIT } from '../characters.ts';
import type { Token } from './token.ts';

/** A word of a translation may be the `copy` of a token. */
type Words = readonly (Pick<Token, 'text' | 'verbatim'> &
  Partial<Pick<Token, 'start' | 'end'>> & { copy?: Token })[];

const SENTENCE_END = /^[\p{Sentence_Terminal}།༎]$/u;
const CLAUSE_END = /^(?:[\p{Terminal_Punctuation}–—]|\.{2,}|-{2,}|—{2,})$/u;
/** Text that comes tokenised may have its quotes escaped, or written as the Penn Treebank does. */
const CLOSING = /^(?:[\p{Pe}\p{Pf}"']|&quot;|&apos;|''|-RRB-)$/u;
const MOST_CLOSING_MARKS = 8;

/** Guillemets point outwards in French and inwards in German, so the side that touches the words decides. */
function closes(tokens: Words, at: number): boolean {
  const { text, start, end } = tokens[at];
  if (!/^[«»‹›]$/.test(text) || start === undefined) return CLOSING.test(text);
  const next = tokens.at(at + 1);
  const touchesLast = at > 0 && tokens[at - 1].end === start;
  const touchesWord = !!next && next.start === end && LETTER_OR_DIGIT.test(next.text);
  return touchesLast === touchesWord ? CLOSING.test(text) : touchesLast;
}

/** 2 if a sentence ends after the token at `index`, 1 if a clause does, and otherwise 0. */
export function breakStrength(tokens: Words, index: number): number {
  let last = index;
  while (last > 0 && index - last < MOST_CLOSING_MARKS && closes(tokens, last)) last--;
  const mark = tokens[last].text;
  const strength = SENTENCE_END.test(mark) ? 2 : CLAUSE_END.test(mark) ? 1 : 0;
  if (strength === 0 || index + 1 === tokens.length) return strength;
  const next = tokens[index + 1].text;
  return closes(tokens, index + 1) || CLAUSE_END.test(next) || SENTENCE_END.test(next) ? 0 : strength;
}

/**
 * The indices of the words that have a capital merely for coming first. The word after `"Why?"` is not one,
 * since it may go on with `he asked`.
 */
export function sentenceStarts(tokens: Words): number[] {
  const starts: number[] = [];
  let expected = true;
  for (let at = 0; at < tokens.length; at++) {
    const { text, copy, verbatim = copy?.verbatim } = tokens[at];
    if (expected && (verbatim || LETTER_OR_DIGIT.test(text) || text === '\ufffc')) {
      const quoted = at > 1 && CLOSING.test(tokens[at - 1].text) && /^[?!]$/.test(tokens[at - 2].text);
      if (!quoted) starts.push(at);
      expected = false;
    } else if (text.length === 1 && SENTENCE_END.test(text)) {
      expected = true;
    } else if (text === ',') {
      expected = false;
    }
  }
  return starts;
}

/** Whether a line starts in lower case and has no sentence's end. Georgian is always in lower case. */
export function isLowerCaseFragment(line: string): boolean {
  if (!/^[^\p{L}\p{N}]*(?!\p{sc=Georgian})\p{Ll}/u.test(line)) return false;
  return !/\p{Sentence_Terminal}[\p{Pe}\p{Pf}\p{Pi}"'\s]{0,8}$/u.test(line.trimEnd().slice(-10));
}
