/** What joins the ends of a span such as 3–5 million, where one word serves both. */
import { primaryLanguage } from '../languages/language-code.ts';
import type { Range } from '../tokens/token.ts';
import { NUMERAL, toAsciiDigits } from './notation.ts';
import { DASH } from './values.ts';

/** The source of a pattern for what stands between the ends, and can be written as a dash. */
export const SPAN_MARK = `(?:${DASH}|[―ー至到])`;

/** "To", "or" and "and". They stay words of the sentence. */
const WORDS: Partial<Record<string, string>> = {
  de: 'bis|oder|und',
  en: 'to|or|and',
  es: 'a|o|y',
  fr: 'à|ou|et',
  it: 'a|o|e',
  nl: 'tot|of|en',
  pt: 'a|ou|e',
  ru: 'до|или|и',
};
/** Beyond this factor, a word more likely joins two numbers of their own: from 1 to 100 million. */
const WIDEST_IN_WORDS = 10;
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
    const link = ` ?${SPAN_MARK} ?|、| (?:${WORDS[primaryLanguage(language)] ?? '(?!)'}) `;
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
    const isWord = /^ \p{LC}/u.test(link);
    const mayEnd = (first: number, last: number): boolean => {
      // In 2019 - 3000 million.
      if (link.startsWith(' ') && YEAR.test(toAsciiDigits(digits))) return false;
      // 2、3万 is "twenty or thirty thousand".
      if (link === '、') return last === first + 1;
      const isNegative = /[-−－]/.test(line.charAt(start - 1));
      return (isNegative || first < last) && (!isWord || last <= WIDEST_IN_WORDS * first);
    };
    return { range: [start, end], digits, isApart: isWord || sign !== '', mayEnd };
  }
}
