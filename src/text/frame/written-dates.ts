/** Dates in a language's own words and order, such as `3 maggio 1980` and `1980年5月3日`. The forms are `Intl`'s. */
import { lazy } from '../../base/lazy.ts';
import { range } from '../../base/lists.ts';
import { UNSPACED } from '../characters.ts';
import { digitByDigit, valueOfNumerals } from '../languages/numbers/han-numerals.ts';
import type { Range } from '../tokens/token.ts';
import { type EraYear, findEraYears } from './era-years.ts';
import { localeOf, toAsciiDigits } from './notation.ts';
import { SPAN_MARK, spanLink } from './spans.ts';

const STYLE = { calendar: 'gregory', numberingSystem: 'latn', timeZone: 'UTC' } as const;
/** The parts that a date may have beside its month, the fullest first. */
const SHAPES: Intl.DateTimeFormatOptions[] = [
  { year: 'numeric', day: 'numeric' },
  { year: 'numeric' },
  { day: 'numeric' },
  {},
];
/** The shapes from here on are the first ones without their year. */
const YEARLESS = 2;
const MONTH_ALONE = SHAPES.length - 1;
const ANY_YEAR = 2000;
const ORDINAL = '(?:st|nd|rd|th|er|[°º])?';
// Patterns see digits in ASCII: with `\p{Nd}` each would take 50 ms to compile, and there are dozens.
const dayIn = (locale: string): string =>
  String.raw`(?<day>\d{1,2}(?:${ORDINAL}[.日号號일]?${spanLink(locale)}\d{1,2})?)${ORDINAL}`;
const YEAR = String.raw`(?<year>\d{4})`;
/** It is slow to compile, so it is no part of the dozens of patterns. */
const MAY_START = new RegExp(String.raw`(?<![\p{Nd}\p{LC}]|\p{Nd}(?:[.,:対比]|${SPAN_MARK}))`, 'iuy');
const HAS_SPAN_MARK = new RegExp(SPAN_MARK, 'u');
const STARTS_UNSPACED = new RegExp(String.raw`^[${UNSPACED}\p{sc=Hangul}]`, 'v');

/** In English these are no days: "in March 20 people left", "May 5% more", "they march 5 miles". */
const NO_DAY = /(?<=\b(?:[Ii]n|[Ll]ast|[Nn]ext|[Tt]his) )[A-Z]|[A-Z]\w+ \d+ ?%|(?:(?:\d\S*|to|of) ){0,4}ma/y;

const HAN = '[〇零一二三四五六七八九十]';
/** 三月 alone is a word like any other. */
const IN_HAN_NUMERALS = new RegExp(
  `(?<!${HAN})(?:${HAN}{4}年${HAN}{1,2}月(?:${HAN}{1,3}[日号號])?|${HAN}{1,2}月${HAN}{1,3}[日号號])`,
  'g',
);

const withDigits = (text: string): string =>
  text.replace(new RegExp(`${HAN}+`, 'g'), (run) =>
    run.length === 4 ? digitByDigit(run) : `${valueOfNumerals(run)}`,
  );

const isEnglish = (locale: string): boolean => /^en\b/.test(locale);

const loosely = (text: string): string =>
  text.replace(/[.()]/g, '\\$&').replaceAll(',', ',?').replace(/\s/g, '\\s');

/** A space may stand round 年, 月 and 日, and a mark for 年. Chinese also has 月份 for a month, and 号 for a day. */
function withHanVariants(pattern: string, locale: string): string {
  const spaced = pattern
    .replace(/[年月](?!$)/g, ' ?$& ?')
    .replace(/[月日]$/, ' ?$&')
    .replace('年', '[-/.－／年]');
  return /^zh\b/.test(locale) ? spaced.replace(/月$/, '月份?').replace(/日$/, '[日号號]') : spaced;
}

/** Of the dates in one month. What follows the last part is a word of its own, unless it touches that part, as 日 does. */
function patternOf(example: Intl.DateTimeFormatPart[], locale: string): RegExp {
  const parts = example.map(({ type, value }, at, { length }) => {
    if (type === 'day' || type === 'year')
      return type === 'day' ? dayIn(locale) + (isEnglish(locale) ? '(?: of(?= \\D))?' : '') : YEAR;
    if (type === 'literal' && at === length - 1 && !STARTS_UNSPACED.test(value)) return '';
    return loosely(value);
  });
  return new RegExp(String.raw`${withHanVariants(parts.join(''), locale)}(?!(?<=\d)\d)`, 'giu');
}

/** The matches that do not begin inside a word or a number. */
function matchesIn(line: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match; (match = pattern.exec(line));) {
    MAY_START.lastIndex = match.index;
    if (MAY_START.test(line)) matches.push(match);
    else pattern.lastIndex = match.index + [...match[0]][0].length;
  }
  return matches;
}

const formatOf = (locale: string, shape: number, month: 'long' | 'numeric' = 'long'): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat(locale, { ...STYLE, ...SHAPES[shape], month });

/** What follows a month's number, in a language that numbers its months: 月. */
function monthSignOf(locale: string): string | undefined {
  const last = formatOf(locale, MONTH_ALONE, 'numeric').format(0).slice(-1);
  return STARTS_UNSPACED.test(last) ? last : undefined;
}

/** The source of a pattern for what follows a month's number. In 3～5月 and 3、4月, one sign serves several. */
export const afterMonth = (locale: string): string =>
  String.raw`(?:(?: ?${SPAN_MARK} ?|[、・,，])\p{Nd}{1,2}){0,11}` +
  withHanVariants(monthSignOf(locale) ?? '(?!)', locale);

interface Reader {
  shape: number;
  month: number;
  /** What a line holds, in lower case, if the pattern is worth compiling. */
  name: string;
  pattern: () => RegExp;
}

/** A month's name without a day is a word like any other. But word for word, 3月 would be "three moons". */
function readersOf(locale: string): Reader[] {
  const sign = monthSignOf(locale);
  // English is read in both its orders.
  const locales = isEnglish(locale) ? ['en-GB', 'en-US'] : [locale];
  return (sign ? range(MONTH_ALONE) : [0, YEARLESS]).flatMap((shape) =>
    locales.flatMap((one) => {
      const format = formatOf(one, shape);
      return range(12).map((month) => {
        const parts = format.formatToParts(Date.UTC(2001, month, 15));
        const name = sign ?? parts.find(({ type }) => type === 'month')?.value.match(/\p{L}+/u)?.[0] ?? '';
        return { shape, month, name: name.toLowerCase(), pattern: lazy(() => patternOf(parts, locale)) };
      });
    }),
  );
}

export interface WrittenDate {
  range: Range;
  /** Several are a list, unless they are the ends of a span. */
  months: Date[];
  isSpan?: boolean;
  /** One, or the ends of a span. They are no part of a `Date`, since a lunar calendar has a 30 February. */
  days: number[];
  /** Which of `SHAPES`. */
  shape: number;
}

const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

function readMonths({ 0: text, index }: RegExpExecArray): WrittenDate[] {
  const numbers = numbersIn(text);
  const isSpan = HAS_SPAN_MARK.test(text);
  if (numbers.some((month) => month < 1 || month > 12) || (isSpan && numbers.length > 2)) return [];
  const months = numbers.map((month) => new Date(Date.UTC(ANY_YEAR, month - 1)));
  return [{ range: [index, index + text.length], months, isSpan, days: [], shape: MONTH_ALONE }];
}

function inEraYear(date: WrittenDate, era: EraYear | undefined): WrittenDate {
  const { range, months, shape } = date;
  if (!era || months.length > 1 || shape < YEARLESS) return date;
  const month = new Date(Date.UTC(era.year, months[0].getUTCMonth()));
  return { ...date, range: [era.range[0], range[1]], months: [month], shape: shape - YEARLESS };
}

export class WrittenDates {
  private readonly locale: string | undefined;
  private readonly writers: Intl.DateTimeFormat[] = [];
  private readers?: Reader[];
  private months?: RegExp;

  constructor(language: string) {
    this.locale = localeOf(language);
  }

  /** A date comes before any part of it that is also one. */
  find(written: string): WrittenDate[] {
    const { locale } = this;
    if (!locale || !/[\p{Nd}月]/u.test(written)) return [];
    // A digit of two code units is left alone, so that places in the line hold.
    const line = written.replace(/[^\ud800-\udfff]+/g, toAsciiDigits);
    const spelt = [...line.matchAll(IN_HAN_NUMERALS)].flatMap(({ 0: text, index }) => {
      const digits = withDigits(text);
      const date = this.findInDigits(digits, locale).find(
        ({ range }) => range[1] - range[0] === digits.length,
      );
      return date ? { ...date, range: [index, index + text.length] as Range } : [];
    });
    const eraEndingAt = new Map(findEraYears(line, locale).map((era) => [era.range[1], era]));
    return [...spelt, ...this.findInDigits(line, locale)].map((date) =>
      inEraYear(date, eraEndingAt.get(date.range[0])),
    );
  }

  private findInDigits(line: string, locale: string): WrittenDate[] {
    this.readers ??= readersOf(locale);
    this.months ??= new RegExp(String.raw`\d{1,2}${afterMonth(locale)}`, 'gu');
    const lower = line.toLowerCase();
    const named = this.readers.filter(({ name }) => lower.includes(name));
    const dates = named.flatMap(({ shape, month, pattern }) =>
      matchesIn(line, pattern()).flatMap(({ 0: text, index, groups = {} }): WrittenDate[] => {
        NO_DAY.lastIndex = index;
        if (shape === YEARLESS && isEnglish(locale) && NO_DAY.test(line)) return [];
        const [[year], days] = [groups.year ?? `${ANY_YEAR}`, groups.day ?? '1'].map(numbersIn);
        // Days rise, and a score such as 3-1 may not.
        if (year < 1000 || days.some((day, nth) => day <= (days[nth - 1] ?? 0) || day > 31)) return [];
        return [
          { range: [index, index + text.length], months: [new Date(Date.UTC(year, month))], days, shape },
        ];
      }),
    );
    return [...dates, ...matchesIn(line, this.months).flatMap(readMonths)];
  }

  /** Nothing in a language that `Intl` lacks. */
  write({ months, isSpan, days, shape }: WrittenDate): string | undefined {
    if (!this.locale) return undefined;
    const format = (this.writers[shape] ??= formatOf(this.locale, shape));
    const written = months.map((month) =>
      format
        .formatToParts(month)
        .map(({ type, value }) => (type === 'day' ? days.join('–') : value))
        .join(''),
    );
    return isSpan || months.length === 1
      ? written.join('–')
      : new Intl.ListFormat(this.locale).format(written);
  }
}
