/** What matches are counted in. It depends on no model, so a percentage means the same everywhere. */
import { SPACED_LETTER } from '../../text/characters.ts';
import type { Range } from '../../text/tokens/token.ts';

/** A run of letters and digits, or else one character with its accents. */
const WORD = new RegExp(String.raw`[${SPACED_LETTER.source}_]+|\S\p{M}*`, 'gv');

/** A longer text is neither indexed nor looked up. */
export const MOST_WORDS = 2000;

export const matchWords = (text: string): string[] => text.normalize().toLowerCase().match(WORD) ?? [];

export function placedWords(text: string): { word: string; range: Range }[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    word: word.normalize().toLowerCase(),
    range: [index, index + word.length],
  }));
}
