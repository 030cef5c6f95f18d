import type { Token } from '../token.ts';
import type { TokenStep } from './step.ts';

const NEEDS_WORK = /["'“”„‘’‚´‐-]/;
const BEFORE_OPENING = /^$|[ ([{]/;
const AFTER_CLOSING = /^$|[ .,;:!?)\]}]/;

/** Spaces decide; where they do not, the mark's shape does, or else whether a quotation is open. */
function opens({ text: mark, start, end }: Token, text: string, isOpen: boolean): boolean {
  if (mark === '„' || mark === '‚') return true;
  const before = text.charAt(start - 1);
  const after = text.charAt(end);
  if (before === '' || after === '') return after !== '';
  const couldOpen = BEFORE_OPENING.test(before);
  if (couldOpen !== AFTER_CLOSING.test(after)) return couldOpen;
  return !isOpen && mark !== '”' && mark !== '’';
}

/**
 * Names marks by what they do, however they were typed: quotes that open are “ and ‘, those that close are
 * ” and ', an apostrophe is ', and a hyphen between spaces is a dash. Spacing then follows from the token.
 */
export const unifyPunctuation: TokenStep = (tokens, text) => {
  if (!NEEDS_WORK.test(text)) return tokens;
  const firstCurly = text.indexOf('“');
  const trustShapes = firstCurly >= 0 && firstCurly < text.indexOf('”') && !text.includes('„');
  let inDouble = false;
  let inSingle = false;
  for (const token of tokens) {
    if (token.text.length > 1) {
      if (NEEDS_WORK.test(token.text)) token.text = token.text.replace(/[‘’´]/g, "'");
    } else if ('"“”„'.includes(token.text)) {
      inDouble = trustShapes && token.text !== '"' ? token.text === '“' : opens(token, text, inDouble);
      token.text = inDouble ? '“' : '”';
    } else if ("'‘’‚".includes(token.text)) {
      inSingle = opens(token, text, inSingle);
      token.text = inSingle ? '‘' : "'";
    } else if ('-‐'.includes(token.text)) {
      token.text = (text[token.start - 1] ?? ' ') === ' ' && (text[token.end] ?? ' ') === ' ' ? '–' : '-';
    }
  }
  return tokens;
};
