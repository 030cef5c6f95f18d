import type { Token } from '../token.ts';
import type { TokenStep } from './step.ts';

const NUMBER = /^\d[\d.,:]*$/;

/** Where Web 1T departs from the standard English tokens: 555-1234 and 12/25/2006 stay whole. */
export const joinCompoundNumbers: TokenStep = (tokens) => {
  const joined: Token[] = [];
  let open: Token | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const { text, start, end } = tokens[at];
    const next = tokens.at(at + 1);
    if (
      open?.end === start &&
      (text === '-' || text === '/') &&
      next?.start === end &&
      NUMBER.test(next.text)
    ) {
      open.text += text + next.text;
      open.end = next.end;
      at++;
    } else {
      joined.push(tokens[at]);
      open = NUMBER.test(text) ? tokens[at] : undefined;
    }
  }
  return joined;
};
