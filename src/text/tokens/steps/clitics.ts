import type { Token } from '../token.ts';
import type { TokenStep } from './step.ts';

/** `boundary` is a pattern of no width. The token's text is still as long as its range. */
export function cutAt(token: Token, boundary: RegExp): Token[] {
  let end = token.start;
  return token.text.split(boundary).map((text) => ({ text, start: end, end: (end += text.length) }));
}

/** Cuts words that hold an apostrophe wherever `boundary` matches. */
export function splitClitics(boundary: RegExp): TokenStep {
  return (tokens) => {
    if (!tokens.some(({ text }) => text.includes("'"))) return tokens;
    return tokens.flatMap((token) => {
      if (!token.text.includes("'") || /\/|^www\./.test(token.text)) return token;
      return cutAt(token, boundary);
    });
  };
}
