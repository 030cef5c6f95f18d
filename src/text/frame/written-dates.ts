/** Whole dates in a language's own words and order, such as `3 maggio 1980` and `1980年5月3日`. The forms are `Intl`'s. */
import { range } from '../../base/lists.ts';
import { UNSPACED } from '../characters.ts';
import type { Range } from '../tokens/token.ts';
import { localeOf, toAsciiDigits } from './notation.ts';

const LONG = {
  day: 'numeric',
  month: 'long',
  year: 'numeric',
  calendar: 'gregory',
  numberingSystem: 'latn',
  timeZone: 'UTC',
} as const;
const DAY = String.raw`(?<day>\p{Nd}{1,2})(?:st|nd|rd|th|er|[°º])?`;
const YEAR = String.raw`(?<year>\p{Nd}{4})`;
const STARTS_UNSPACED = new RegExp(String.raw`^[${UNSPACED}\p{sc=Hangul}]`, 'v');

const loosely = (text: string): string =>
  text.replace(/[.()]/g, '\\$&').replaceAll(',', ',?').replace(/\s/g, '\\s');

/** Of the dates in one month. What follows the last part is a word of its own, unless it touches that part, as 日 does. */
function patternOf(format: Intl.DateTimeFormat, month: number): RegExp {
  const parts = format.formatToParts(Date.UTC(2001, month, 15)).map(({ type, value }, at, { length }) => {
    if (type === 'day' || type === 'year') return type === 'day' ? DAY : YEAR;
    if (type === 'literal' && at === length - 1 && !STARTS_UNSPACED.test(value)) return '';
    // A month in digits may have them in any width.
    return loosely(value).replace(
      /\d/g,
      (digit) => `[${digit}${String.fromCharCode(0xff10 + Number(digit))}]`,
    );
  });
  return new RegExp(String.raw`(?<![\p{Nd}\p{LC}]|\p{Nd}[.,:–-])${parts.join('')}(?!\p{Nd})`, 'giu');
}

export class WrittenDates {
  private readonly formats: Intl.DateTimeFormat[];
  private patterns?: { month: number; pattern: RegExp }[];

  constructor(language: string) {
    const locale = localeOf(language);
    // English is read in both its orders.
    const locales = !locale ? [] : /^en\b/.test(locale) ? [locale, 'en-US', 'en-GB'] : [locale];
    this.formats = locales.map((one) => new Intl.DateTimeFormat(one, LONG));
  }

  find(line: string): { range: Range; date: Date }[] {
    if (!/\p{Nd}{4}/u.test(line)) return [];
    this.patterns ??= this.formats.flatMap((format) =>
      range(12).map((month) => ({ month, pattern: patternOf(format, month) })),
    );
    return this.patterns.flatMap(({ month, pattern }) =>
      Array.from(line.matchAll(pattern)).flatMap(({ 0: text, index, groups = {} }) => {
        const [year, day] = [groups.year, groups.day].map((digits) => Number(toAsciiDigits(digits)));
        const date = new Date(Date.UTC(year, month, day));
        const exists = date.getUTCDate() === day && date.getUTCFullYear() === year && year >= 1000;
        return exists ? [{ range: [index, index + text.length] as Range, date }] : [];
      }),
    );
  }

  /** Nothing in a language that `Intl` lacks. */
  write(date: Date): string | undefined {
    return this.formats.at(0)?.format(date);
  }
}
