import { SPACED_LETTER } from '../characters.ts';

const SYMBOL = /^[\p{S}/*]$/u;
/** No language has a word straight after these, though lists of keywords do. */
const DIVIDER = /^[;:,]$/;
/** These change a number that they stand before. */
export const QUALIFIER = /^[+±<>≤≥≈~]$/;
const isLetter = (text = ''): boolean => /\p{L}/u.test(text) && SPACED_LETTER.test(text);

/** Whether the source has the sign, and ever has a letter at that distance from it. */
function touchesIn(source: string, sign: string, side: 1 | -1): boolean | undefined {
  const pieces = source.split(sign);
  if (pieces.length === 1) return undefined;
  const edges =
    side > 0 ? pieces.slice(1).map((piece) => piece[0]) : pieces.slice(0, -1).map((piece) => piece.at(-1));
  return edges.some((edge = '') => /\p{L}/u.test(edge));
}

/**
 * Whether a sign and a word touch, where the source settles it. A corpus that has seen `$` only in `$HOME` does not
 * know how to space `80 $ per night`.
 */
export function signTouches(left: string, right: string, source: string): boolean | undefined {
  if ((SYMBOL.test(left) || DIVIDER.test(left)) && isLetter(right[0])) {
    if (source.includes(left + right)) return true;
    if (touchesIn(source, left, 1) === false) return false;
  }
  if (QUALIFIER.test(left) && /^\p{Nd}/u.test(right) && source.includes(left + right[0])) return true;
  if (DIVIDER.test(left) && /^[%{]/.test(right) && source.includes(`${left} ${right}`)) return false;
  if (SYMBOL.test(right) && isLetter(left.at(-1)) && touchesIn(source, right, -1) === false) return false;
  return undefined;
}
