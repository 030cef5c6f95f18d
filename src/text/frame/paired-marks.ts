/** Which brackets and quotation marks of a line belong together. */
import type { Token } from '../tokens/token.ts';

/** Tokens name a quotation mark by what it does. Only guillemets open in one language and close in another. */
const QUOTES = ['“”', "‘'", "`'", '«»', '»«', '‹›', '›‹', '「」', '『』', '〝〟'];
export const BRACKET_PAIRS = ['()', '[]', '{}', '【】', '〔〕', '〈〉', '《》', '〖〗', '⟨⟩'];
export const CLOSERS = new Map([...QUOTES, ...BRACKET_PAIRS].map(([open, close]) => [open, close]));
const MARKS = new Set([...QUOTES, ...BRACKET_PAIRS].join(''));
/** Without a partner, these are apostrophes and accents. */
const ONLY_IN_PAIRS = "‘'`";
/** Deeper pairs count as lone marks, which bounds the work. */
const MOST_DEPTH = 16;

export const isQuote = (text: string): boolean =>
  text.length === 1 && QUOTES.some((pair) => pair.includes(text));

/** Whether a word is a bracket or a quotation mark wherever it stands. */
export const isPairedMark = (text: string): boolean => MARKS.has(text) && !ONLY_IN_PAIRS.includes(text);

export const opensPair = (text: string): boolean => CLOSERS.has(text);

export interface MarkPairs {
  /** Positions among the tokens, in the order of the opening marks. They nest. */
  pairs: [open: number, close: number][];
  lone: number[];
}

export function pairMarks(tokens: readonly Pick<Token, 'text' | 'verbatim'>[]): MarkPairs {
  const found: MarkPairs = { pairs: [], lone: [] };
  const open: number[] = [];
  const leave = (at: number): unknown => isPairedMark(tokens[at].text) && found.lone.push(at);
  // Without spaces to go by, a straight quote may have been taken to close. After a number it means inches.
  const mayOpen = (at: number): boolean =>
    opensPair(tokens[at].text) || (tokens[at].text === '”' && !/\d$/.test(tokens[at - 1]?.text ?? ''));
  const closerOf = (text: string): string => CLOSERS.get(text) ?? text;
  // And one after a space may have been taken to open, though nothing is left to close it.
  const lastCloser = tokens.findLastIndex(({ text }) => text === '”');
  tokens.forEach(({ text, verbatim }, at) => {
    if (verbatim || !MARKS.has(text)) return;
    const closer = text === '“' && at > lastCloser ? '”' : text;
    const depth = open.findLastIndex((opener) => closerOf(tokens[opener].text) === closer);
    if (depth >= 0) {
      const [opener, ...unclosed] = open.splice(depth);
      unclosed.forEach(leave);
      found.pairs.push([opener, at]);
    } else if (mayOpen(at) && open.length < MOST_DEPTH) open.push(at);
    else leave(at);
  });
  open.forEach(leave);
  found.pairs.sort((a, b) => a[0] - b[0]);
  return found;
}
