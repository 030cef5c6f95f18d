import { LETTER_OR_DIGIT } from '../characters.ts';
import type { Token } from '../tokens/token.ts';

interface Neighbour {
  spelling: string;
  copy?: Token;
}

/** Whether a bracket holds an ending of the word before it, as in `file(s)`. */
export const isEnding = ({ start }: Token, source: string): boolean =>
  /^\p{LC}\(\p{Ll}{1,3}\)/u.test(source.slice(Math.max(0, start - 1), start + 5));

/**
 * Whether two words touch, where one is a copied bracket and the source settles it. A corpus's votes do not, since
 * `Objekt(e)` and `Objekt (neu)` differ only in their meaning.
 */
export function bracketTouches(
  left: Neighbour,
  right: Neighbour,
  source: string,
  isSpaced: boolean,
): boolean | undefined {
  const isSpace = (at: number): boolean => /\s/.test(source.charAt(at));
  // A full-width bracket holds its own space, which a narrow one in its place must be given.
  const wasWide = ({ start }: Token): boolean => isSpaced && /[（［｛）］｝]/.test(source.charAt(start));
  const is = (kind: RegExp, { copy }: Neighbour): Token | undefined =>
    copy && kind.test(copy.text) ? copy : undefined;
  const [opensLeft, opensRight] = [is(/^[([{]$/, left), is(/^[([{]$/, right)];
  const [closesLeft, closesRight] = [is(/^[)\]}]$/, left), is(/^[)\]}]$/, right)];
  if (opensLeft) return !isSpace(opensLeft.end);
  if (closesRight) return !isSpace(closesRight.start - 1);
  if (opensRight && wasWide(opensRight) && /[\p{L}\p{N})\]]$/u.test(left.spelling)) return false;
  if (closesLeft && wasWide(closesLeft) && LETTER_OR_DIGIT.test(right.spelling)) return false;
  if (opensRight && isSpace(opensRight.start - 1) && LETTER_OR_DIGIT.test(left.spelling)) return false;
  if (opensRight && isEnding(opensRight, source) && LETTER_OR_DIGIT.test(left.spelling)) return true;
  if (closesLeft && /^[.,]$/.test(right.spelling)) return true;
  return closesLeft && isSpace(closesLeft.end) && LETTER_OR_DIGIT.test(right.spelling) ? false : undefined;
}
