/** What joins the ends of a span such as 3–5 million, where one word serves both. */
import { primaryLanguage } from '../languages/language-code.ts';
import type { Range } from '../tokens/token.ts';
import { NUMERAL, toAsciiDigits } from './notation.ts';
import { DASH } from './values.ts';

/** The source of a pattern for what stands between the ends, and can be written as a dash. …から…に tells of a change. */
export const SPAN_MARK = `(?:${DASH}|[―ー至到]|から(?![0-9０-９.,一-鿿ァ-ー]{1,20}[にへ]))`;

/** "To", and then "or" and "and". */
const WORDS: Partial<Record<string, [string, string]>> = {
  ar: ['[اإ]لى', '[اأ]و'],
  de: ['bis(?: zum)?', 'oder|und'],
  en: ['to', 'or|and'],
  es: ['al?', 'o|y'],
  fr: ['à|au', 'ou|et'],
  it: ['al?', 'o|e'],
  nl: ['tot', 'of|en'],
  pt: ['a', 'ou|e'],
  ru: ['до|по', 'или|и'],
};

/** The source of a pattern for a span's mark, or the language's word for it. */
export const spanLink = (language: string): string =>
  `(?: ?${SPAN_MARK} ?| (?:${WORDS[primaryLanguage(language)]?.[0] ?? '(?!)'}) )`;

/** Beyond this factor, a word more likely joins two numbers of their own: from 1 to 100 million. */
const WIDEST_IN_WORDS = 10;
const STARTS_WITH_MARK = new RegExp(`^ ?${SPAN_MARK}`, 'u');
const YEAR = /^(?:19|20)(?![05]0)\d\d$/;

export interface SpanStart {
  /** Of its digits. */
  range: Range;
  digits: string;
  /** A word or a sign stands between the ends, so each is written in its own place. */
  isApart: boolean;
  /** Whether a span that is written so can have these ends. */
  mayEnd: (first: number, last: number) => boolean;
}

export class SpanStarts {
  private readonly pattern: RegExp;

  constructor(language: string) {
    const link = `${spanLink(language)}|から|、| (?:${WORDS[primaryLanguage(language)]?.[1] ?? '(?!)'}) `;
    // Not the end of Q1, 1/2 or COVID-19.
    const free = String.raw`(?<![\p{Nd}\p{LC}.,]|[\p{Nd}\p{LC}][/-])`;
    this.pattern = new RegExp(String.raw`(?<=${free}(${NUMERAL})(${link})([\p{Sc}−-]?))`, 'uy');
  }

  /** The number that may open a span whose last number begins at `index`. */
  before(line: string, index: number): SpanStart | undefined {
    this.pattern.lastIndex = index;
    const match = this.pattern.exec(line);
    if (!match) return undefined;
    const [, digits, link, sign] = match;
    const end = index - link.length - sign.length;
    const start = end - digits.length;
    const isWord = /[\p{LC}\p{Lo}]/u.test(link);
    const mayEnd = (first: number, last: number): boolean => {
      // In 2019 - 3000 million.
      if (link.startsWith(' ') && YEAR.test(toAsciiDigits(digits))) return false;
      // 2、3万 is "twenty or thirty thousand".
      if (link === '、') return last === first + 1;
      const isNegative = /[-−－]/.test(line.charAt(start - 1));
      return (isNegative || first < last) && (!isWord || last <= WIDEST_IN_WORDS * first);
    };
    return {
      range: [start, end],
      digits,
      isApart: (!STARTS_WITH_MARK.test(line.slice(end, end + 30)) && isWord) || sign !== '',
      mayEnd,
    };
  }
}
