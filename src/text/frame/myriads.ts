/** Chinese, Japanese and Korean count in myriads, and put several scales in one number: 1億2000万. */
import { primaryLanguage } from '../languages/language-code.ts';
import { type Notation, NUMERAL, readNumber, scaled } from './notation.ts';

/** Each word's power of ten. */
const MYRIADS: Record<string, number> = { 万: 4, 萬: 4, 만: 4, 億: 8, 亿: 8, 억: 8, 兆: 12, 조: 12 };
const SMALL: Record<string, number> = { 百: 2, 백: 2, 千: 3, 천: 3 };

const MYRIAD = `(?:[万萬][亿億]|[${Object.keys(MYRIADS).join('')}])`;
const SMALL_SCALE = `[${Object.keys(SMALL).join('')}]`;
const TERMS = new RegExp(`(${NUMERAL}) ?(${SMALL_SCALE})?(${MYRIAD})?`, 'gu');
/** These only begin like a scale: kilo-, per cent, "as much as", and the article of a law. */
const OTHER_WORD = String.raw`千[米克瓦卡赫伏焦帕]|百分|만큼|조(?! ?(?:원|달러|엔|유로|위안|\p{Nd}[\p{Nd},]{0,4}[천백억만]))`;
/** Korean leaves a space after each myriad: 1억 2000만. */
const GAP = String.raw`(?:(?<=\p{sc=Hangul}) )?`;
const ONES = String.raw`(?:\p{Nd},\p{Nd}{3}|\p{Nd}{1,4})(?![.,]?\p{Nd}|[月월년%])`;

export const isMyriad = (word: string): boolean => word in MYRIADS;
export const isMyriadScale = (word: string): boolean => isMyriad(word) || word in SMALL;

/** The source of a pattern for such a number. Where a trillion is not `兆`, that is mega-. */
export function myriadPattern(trillion: string): string {
  const other = trillion === '兆' ? OTHER_WORD : `${OTHER_WORD}|兆`;
  const term = `${NUMERAL} ?(?!${other})(?:${SMALL_SCALE}${MYRIAD}?|${MYRIAD})`;
  return `${term}(?:${GAP}${term}){0,5}(?:${GAP}${ONES})?`;
}

/** Nothing unless the terms grow smaller, since 3万5万 is two numbers. */
export function readMyriads(
  text: string,
  language: string,
  notation: Notation | undefined,
): string | undefined {
  let [total, group, lastMyriad, lastScale] = [0, 0, Infinity, Infinity];
  for (const [, digits, small = '', myriad = ''] of text.matchAll(TERMS)) {
    // In Chinese 2万5 is short for 2万5千.
    const isShort = !small && !myriad && digits.length === 1 && primaryLanguage(language) === 'zh';
    const count = Number(scaled(readNumber(digits, notation) ?? 'NaN', SMALL[small] ?? 0));
    const term = isShort ? (count * lastScale) / 10 : count;
    if (!(term < lastScale)) return undefined;
    group += term;
    lastScale = 10 ** (SMALL[small] ?? 0);
    if (!myriad) continue;
    const exponent = [...myriad].reduce((power, word) => power + MYRIADS[word], 0);
    const part = Number(scaled(String(group), exponent));
    if (part >= lastMyriad) return undefined;
    [total, group, lastMyriad, lastScale] = [total + part, 0, 10 ** exponent, 10 ** exponent];
  }
  return Number.isSafeInteger(total + group) ? String(total + group) : undefined;
}
