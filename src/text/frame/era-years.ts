/** Years that are counted from the start of an era: 令和5年 is 2023, and so is 民國112年. The eras are `Intl`'s. */
import { lazy } from '../../base/lazy.ts';
import { range } from '../../base/lists.ts';
import { primaryLanguage } from '../languages/language-code.ts';
import type { Range } from '../tokens/token.ts';
import { toAsciiDigits } from './notation.ts';
import { SPAN_MARK } from './spans.ts';

export interface EraYear {
  /** It includes the same year in brackets, as in 明治26年（1893年） and 1893年（明治26年）. */
  range: Range;
  year: number;
  /** Within its era. */
  count: number;
  /** 年, or 年度 for a financial year. */
  sign: string;
}

const LAST_YEAR = 2100;
const HAN_DIGITS = ['', ...'一二三四五六七八九'];
const inHan = (count: number): string =>
  (count >= 20 ? HAN_DIGITS[Math.floor(count / 10)] : '') +
  (count >= 10 ? '十' : '') +
  HAN_DIGITS[count % 10];
const HAN_COUNTS = new Map([['元', 1], ...range(100).map((count) => [inHan(count), count] as const)]);
const countOf = (text: string): number => HAN_COUNTS.get(text) ?? Number(toAsciiDigits(text));

/** By name, each era's first year. */
function erasOf(calendar: string, firstYear: number, ...locales: string[]): Map<string, number> {
  const eras = new Map<string, number>();
  for (const locale of locales) {
    const format = new Intl.DateTimeFormat(locale, {
      calendar,
      era: 'long',
      year: 'numeric',
      timeZone: 'UTC',
    });
    for (let year = firstYear; year < LAST_YEAR; year++) {
      const [era, count] = format.formatToParts(Date.UTC(year, 11, 31));
      eras.set(era.value, year + 1 - countOf(count.value));
    }
  }
  return eras;
}

const ERAS: Partial<Record<string, () => Map<string, number>>> = {
  ja: lazy(() => erasOf('japanese', 645, 'ja')),
  zh: lazy(() => erasOf('roc', 1912, 'zh-Hans', 'zh-Hant')),
};

const COUNT = String.raw`\p{Nd}{1,3}|元|[一二三四五六七八九十]{1,3}`;
/** A span of time, a decade, or a year that shares its era's name with the next: 平成10年～15年. */
const NO_SINGLE_YEAR = `度?(?:[間间代前後后目生]|ぶり|(?: ?${SPAN_MARK} ?|、|から)(?:${COUNT})年)`;
/** What may end in an era's name, and then a count of years. */
const COUNTED = lazy(
  () => new RegExp(String.raw`(\p{sc=Han}{2,4}?) ?(${COUNT}) ?(?!年${NO_SINGLE_YEAR})(年度?)`, 'gu'),
);
const BEFORE = /(?<!\p{Nd})(\p{Nd}{3,4})年 ?[(（]$/u;
const AFTER = /^ ?[(（](\p{Nd}{3,4})年?度?[)）]/u;
const REACH = 10;

function withGloss(line: string, [start, end]: Range, year: number): Range {
  const isSame = (match: RegExpExecArray | null): match is RegExpExecArray =>
    match !== null && countOf(match[1]) === year;
  const before = BEFORE.exec(line.slice(Math.max(0, start - REACH), start));
  if (isSame(before) && /[)）]/.test(line.charAt(end))) return [start - before[0].length, end + 1];
  const after = AFTER.exec(line.slice(end, end + REACH));
  return [start, isSame(after) ? end + after[0].length : end];
}

/** In order. */
export function findEraYears(line: string, language: string): EraYear[] {
  const eras = ERAS[primaryLanguage(language)];
  if (!eras || !line.includes('年')) return [];
  return [...line.matchAll(COUNTED())].flatMap(({ 0: text, 1: letters, 2: number, 3: sign, index }) => {
    const skipped = range(letters.length).find((at) => eras().has(letters.slice(at))) ?? 0;
    const count = countOf(number);
    const year = (eras().get(letters.slice(skipped)) ?? NaN) + count - 1;
    if (!(count > 0 && year < LAST_YEAR)) return [];
    return [{ range: withGloss(line, [index + skipped, index + text.length], year), year, count, sign }];
  });
}
