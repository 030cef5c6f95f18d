import type { LetterCase } from '../../text/casing/letter-case.ts';
import { LONG_WORD } from '../../text/casing/line-style.ts';
import { type Inline, mapText } from '../../text/frame/inline.ts';

export interface TargetCase {
  letters: LetterCase;
  /** Whether a text's first word has a capital only because it is first. */
  startsLow(text: string): boolean;
}

const wordsOf = (text: string): string[] => text.match(/\p{LC}[\p{LC}\p{M}'’]*/gu) ?? [];
const startsHigh = (word: string): boolean => /^\p{Lu}/u.test(word);

/**
 * A stored translation in the case of the asked text. Nothing where case may change the meaning, as in `US` and
 * `us`. The two sources differ in case alone.
 */
export function recase(
  target: Inline[],
  storedSource: string,
  askedSource: string,
  { letters, startsLow }: TargetCase,
): Inline[] | undefined {
  if (storedSource === askedSource) return target;
  const [stored, asked] = [storedSource, askedSource].map(wordsOf);
  if (!/\p{Ll}/u.test(askedSource) && asked.join('').length >= LONG_WORD)
    return mapText(target, (text) => letters.upper(text));
  const isAlike = (word: string, at: number): boolean =>
    word === asked[at] || (word.slice(1) === asked[at]?.slice(1) && (word.length > 1 || /^a$/i.test(word)));
  if (!stored.every(isAlike)) return undefined;
  const first = target.findIndex((inline) =>
    typeof inline === 'string' ? /[\p{L}\p{N}]/u.test(inline) : inline.role === 'word',
  );
  const text = target[first];
  if (stored[0] === asked[0] || typeof text !== 'string') return target;
  const change = (word: string): string =>
    startsHigh(asked[0]) ? letters.capitalize(word) : startsLow(text) ? letters.lower(word) : word;
  return target.with(first, text.replace(/[\p{L}\p{N}][\p{L}\p{M}]*/u, change));
}
