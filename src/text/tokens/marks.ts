/** Punctuation, as against the symbols that a speaker would read out, such as % & / and $. */
import type { TextSettings } from '../settings.ts';
import type { Token } from './token.ts';

export const MARK = /^[\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}¿¡…·・␣]+$/u;

export const dropsMarks = ({ punctuation, pretokenized }: TextSettings): boolean =>
  punctuation === false && !pretokenized;

/** Which tokens of a line are marks. With no quotation to close, ' belongs to its word: boys', po'. */
export function findMarks(texts: readonly string[]): boolean[] {
  const quotes = texts.includes('‘');
  return texts.map((text, at) => (text === "'" ? quotes || at === 0 : MARK.test(text)));
}

/** A test, by position in a line's `tokens`, of whether `settings` keep a token. */
export function keptTokens(tokens: readonly Token[], settings: TextSettings): (at: number) => boolean {
  if (!dropsMarks(settings)) return () => true;
  const marks = findMarks(tokens.map(({ text }) => text));
  return (at) => !marks[at] || !!tokens[at].verbatim;
}

export function dropMarks(tokens: readonly Token[], settings: TextSettings): Token[] {
  const isKept = keptTokens(tokens, settings);
  return tokens.filter((_, at) => isKept(at));
}
