import type { TokenStep } from './step.ts';

/** Cuts words that hold an apostrophe wherever `boundary`, a pattern of no width, matches. */
export function splitClitics(boundary: RegExp): TokenStep {
  return (tokens) => {
    if (!tokens.some(({ text }) => text.includes("'"))) return tokens;
    return tokens.flatMap((token) => {
      if (!token.text.includes("'") || /\/|^www\./.test(token.text)) return token;
      let end = token.start;
      return token.text.split(boundary).map((text) => ({ text, start: end, end: (end += text.length) }));
    });
  };
}
