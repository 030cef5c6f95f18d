/** What the parts of a word can be told from, in any language. */

export const LONGEST_WORD = 40;

/** Not a name or a code, which are better copied than taken apart. */
export const isPlainWord = (word: string): boolean =>
  word.length <= LONGEST_WORD && /^[\p{Ll}\p{Lo}\p{Lm}\p{M}]+$/u.test(word);

/** About how much a text spells: a Hangul syllable counts as its letters, and an ideograph as four. */
export function lettersIn(text: string): number {
  if (!/[^ -\u10ff]/.test(text)) return text.length;
  const letters = text.replace(/\p{sc=Hangul}+/gu, (syllables) => syllables.normalize('NFD'));
  return letters.length + 3 * (text.match(/\p{sc=Han}/gu)?.length ?? 0);
}

/** The places inside a word where it can be cut: not within a character, nor before a mark. */
export const cutsOf = (word: string): number[] =>
  Array.from(word.matchAll(/\P{M}/gu), ({ index }) => index).filter((index) => index > 0);
