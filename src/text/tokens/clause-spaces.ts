/** Thai and its neighbours put a space where others put a comma. As a token, it is translated like one. */
import type { Token } from './token.ts';

export const CLAUSE_SPACE = '␣';

/** The source of a character class, for the `v` flag. */
export const CLAUSE_SPACED = String.raw`[[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&[\p{L}\p{M}]]`;
export const IS_CLAUSE_SPACED = new RegExp(CLAUSE_SPACED, 'v');

export function withClauseSpaces(tokens: Token[], line: string): Token[] {
  if (!IS_CLAUSE_SPACED.test(line)) return tokens;
  return tokens.flatMap((token, at) => {
    const [start, end] = [tokens[at - 1]?.end ?? token.start, token.start];
    const isSpace =
      /\s/.test(line.slice(start, end)) &&
      [tokens[at - 1], token].every(({ text }) => IS_CLAUSE_SPACED.test(text));
    return isSpace ? [{ text: CLAUSE_SPACE, spelling: ' ', start, end }, token] : token;
  });
}
