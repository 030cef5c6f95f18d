/** Makes one token of a value that the tokeniser took apart. */
import { firstWhere } from '../../../base/lists.ts';
import type { ValueKind } from '../../../text/frame/values.ts';
import type { Range, Token } from '../../../text/tokens/token.ts';

/** Puts tokens in the place of those that they cover exactly, if there are such. */
export function replaceRun(tokens: Token[], replacements: Token[]): void {
  const [start, end] = [replacements[0].start, replacements[replacements.length - 1].end];
  const [first, next] = [
    firstWhere(tokens, (token) => token.end > start),
    firstWhere(tokens, (token) => token.start >= end),
  ];
  const run = tokens.slice(first, next);
  if (
    run[0]?.start === start &&
    run.at(-1)?.end === end &&
    !run.some(({ verbatim, value, spelling }) => verbatim ?? (value && spelling))
  )
    tokens.splice(first, next - first, ...replacements);
}

interface Rewrite {
  range: Range;
  spelling?: string;
  /** A time has none, since a model knows it as it does a number. */
  value?: ValueKind;
  counter?: string;
}

/**
 * Makes one token of each value that `find` finds in the tokens' part of the line, and can spell. One that ends
 * inside a token is cut from it only if the rest fits `mayFollow`, since otherwise that is another word: 第2月曜日.
 */
export function rewriteValues(
  tokens: Token[],
  line: string,
  mayFollow: RegExp,
  find: (text: string) => Rewrite[],
): void {
  const offset = tokens[0].start;
  for (const { range, spelling, value, counter } of find(line.slice(offset, tokens[tokens.length - 1].end))) {
    if (!spelling) continue;
    const start = offset + range[0];
    // A dash says both words of …から…まで.
    const end = offset + range[1] + (/から.*まで$/.test(line.slice(start, offset + range[1] + 2)) ? 2 : 0);
    const [first, last] = [start, end - 1].map((at) => tokens[firstWhere(tokens, (token) => token.end > at)]);
    // The tokeniser takes the second minus of -5～-3 for a dash.
    const isNegative =
      (first.start === start - 1 && /^[-−]/.test(first.text)) ||
      /^[~〜～][-−]$/.test(line.slice(start - 2, start));
    const sign = value === 'amount' && isNegative ? '-' : '';
    const text = sign + spelling;
    const rest = { ...last, text: last.text.slice(end - last.start), start: end };
    const isCut = last.text.length === last.end - last.start && mayFollow.test(rest.text);
    // An abbreviation's stop goes with it: 2 Mio.
    const ownEnd = rest.text === '.' ? last.end : counter ? line.indexOf(counter, start) : end;
    replaceRun(tokens, [
      { text, start: start - sign.length, end: ownEnd, spelling: text, value },
      ...(counter ? [{ text: counter, start: ownEnd, end }] : []),
      ...(isCut ? [rest] : []),
    ]);
  }
}
