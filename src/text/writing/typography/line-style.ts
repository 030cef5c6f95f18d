/** Sets the translation of a sentence in capitals or title case as its source was set. */
import type { LetterCase } from '../../casing/letter-case.ts';
import { LONG_WORD, MINOR_ENGLISH } from '../../casing/line-style.ts';
import { primaryLanguage } from '../../languages/language-code.ts';
import type { RawPair, SetWord, TypographyRule } from './typeset.ts';

const FEWEST_TITLES = 5;
const TITLE_SHARE = 0.7;
const LONG_WORDS = new RegExp(String.raw`(?<=\s)\p{LC}{${LONG_WORD},}`, 'gu');

const isCapitalized = (word: string): boolean => /^\p{Lu}\p{Ll}/u.test(word);

/** Whether sources in title case get targets in title case. Undefined where the corpus has too few. */
export function learnTitles(pairs: readonly RawPair[]): boolean | undefined {
  const shown = pairs.flatMap(({ source, target }) => {
    if (!/^\p{Lu}.*\p{L}$/u.test(source) || / \p{Ll}{4}/u.test(source)) return [];
    // Names have capitals in any case, and German nouns do, so it takes two other words to tell.
    const words = target.match(LONG_WORDS)?.filter((word) => !source.includes(word)) ?? [];
    return words.length >= 2 && source.match(LONG_WORDS)?.every(isCapitalized)
      ? words.every(isCapitalized)
      : [];
  });
  return shown.length < FEWEST_TITLES
    ? undefined
    : shown.filter(Boolean).length >= TITLE_SHARE * shown.length;
}

export function lineStyle(
  titles: boolean | undefined,
  language: string,
  letters: LetterCase,
): TypographyRule {
  const isEnglish = primaryLanguage(language) === 'en';
  const isMinor = (word: string): boolean => (isEnglish ? MINOR_ENGLISH.has(word) : word.length < LONG_WORD);
  const isRaised = (words: readonly SetWord[], at: number): boolean => {
    const isClitic = words[at].gap === '' && /[\p{L}\p{N}]$/u.test(words[at - 1]?.text ?? '');
    const isLast = !/^[\p{L}\p{N}%{\p{Pi}\p{Ps}"-]/u.test(words.at(at + 1)?.text ?? '');
    return !isClitic && (isLast || !isMinor(words[at].text));
  };
  return (words) =>
    words.forEach((word, at) => {
      if (word.opensLabel && !word.isCopy) word.text = letters.capitalize(word.text);
      if (!word.style || word.isCopy) return;
      if (word.style === 'capitals') word.text = letters.upper(word.text);
      else if ((titles ?? isEnglish) && isRaised(words, at)) word.text = letters.capitalize(word.text);
    });
}
