/** What matches are counted in. It depends on no model, so a percentage means the same everywhere. */
import { SPACED_LETTER } from '../../text/characters.ts';
import { findKey, type Key, marksOneWord, pastKey, withoutKey } from '../../text/frame/stored-keys.ts';
import type { Range } from '../../text/tokens/token.ts';

/** A run of letters and digits, or else one character with its accents. */
const WORD = new RegExp(String.raw`[${SPACED_LETTER.source}_]+|\S\p{M}*`, 'gv');

/** A longer text is neither indexed nor looked up. */
export const MOST_WORDS = 2000;

/** An accelerator makes no difference. */
function keyOf(text: string): Key | undefined {
  const key = findKey(text);
  return key && marksOneWord(key) ? key : undefined;
}

export const matchWords = (text: string): string[] =>
  withoutKey(text, keyOf(text)).normalize().toLowerCase().match(WORD) ?? [];

export function placedWords(text: string): { word: string; range: Range }[] {
  const key = keyOf(text);
  const move = pastKey(key);
  return Array.from(withoutKey(text, key).matchAll(WORD), ({ 0: word, index }) => ({
    word: word.normalize().toLowerCase(),
    range: move([index, index + word.length]),
  }));
}
