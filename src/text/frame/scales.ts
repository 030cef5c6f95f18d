/** Numbers with a scale word, such as `2,5 milioni` and `200万`. The words are `Intl`'s. */
import { localeOf, type Notation, NUMERAL, readNumber, scaled, writeNumber } from './notation.ts';

/** Chinese, Japanese and Korean count in myriads, and put several scales in one number: 1億2000万. */
const MYRIADS: Record<string, number> = { 万: 4, 萬: 4, 만: 4, 億: 8, 亿: 8, 억: 8, 兆: 12, 조: 12 };
const SMALL: Record<string, number> = { 百: 2, 千: 3, 천: 3 };
const [MYRIAD, SMALL_SCALE] = [MYRIADS, SMALL].map((words) => `[${Object.keys(words).join('')}]`);
const TERM = `${NUMERAL} ?(?:${SMALL_SCALE}${MYRIAD}?|${MYRIAD})`;
/** One of each plural category. */
const COUNTS = [1, 2, 3, 5, 11, 21, 1.5];

const ONE_NUMERAL = new RegExp(String.raw`^(${NUMERAL})(\P{Nd}+)$`, 'u');
const RANGE_START = new RegExp(String.raw`(?<=(?<![\p{Nd}.,])((${NUMERAL}) ?[~〜～–-] ?))`, 'uy');

export interface ScaledNumber {
  range: [number, number];
  value: string;
  /** In 3–5 million, the 3, which has the same scale. */
  lower?: ScaledNumber;
}

function readMyriads(text: string, notation: Notation | undefined): string | undefined {
  let [total, group] = [0, 0];
  for (const [, digits, small, myriad] of text.matchAll(
    new RegExp(`(${NUMERAL}) ?(${SMALL_SCALE})?(${MYRIAD})?`, 'gu'),
  )) {
    group += Number(scaled(readNumber(digits, notation) ?? 'NaN', SMALL[small] ?? 0));
    if (myriad) [total, group] = [total + Number(scaled(String(group), MYRIADS[myriad])), 0];
  }
  return Number.isSafeInteger(total + group) ? String(total + group) : undefined;
}

export class Scales {
  private readonly notation: Notation | undefined;
  private readonly format?: Intl.NumberFormat;
  /** By word in lower case, its power of ten. */
  private readonly words = new Map<string, number>();
  private readonly pattern: RegExp;

  constructor(language: string, notation: Notation | undefined) {
    const locale = localeOf(language);
    const compact = { notation: 'compact', compactDisplay: 'long', numberingSystem: 'latn' } as const;
    this.notation = notation;
    if (locale) this.format = new Intl.NumberFormat(locale, { ...compact, maximumSignificantDigits: 15 });
    for (let exponent = 3; exponent <= 12; exponent++) {
      for (const count of COUNTS) {
        const { number, word } = this.split(count * 10 ** exponent);
        if (word && !(word in MYRIADS || word in SMALL) && number === String(count))
          this.words.set(word.toLowerCase(), exponent);
      }
    }
    const words = [...this.words.keys()].sort((a, b) => b.length - a.length);
    const spaced = words.map((word) =>
      word.replace(/\W/g, (mark) => (/\s/.test(mark) ? '\\s' : mark === '.' ? '\\.' : mark)),
    );
    this.pattern = new RegExp(
      `(?<![\\p{Nd}.,])(?:((?:${TERM}){1,6}(?:\\p{Nd}{1,4}(?!\\p{Nd}))?)|(${NUMERAL})\\s?(${spaced.join('|') || '(?!)'})(?![\\p{L}\\p{M}]))`,
      'giu',
    );
  }

  find(line: string): ScaledNumber[] {
    return Array.from(line.matchAll(this.pattern)).flatMap(
      ({ 0: text, 1: myriads, 2: digits, 3: word, index }) => {
        const count = digits && readNumber(digits, this.notation);
        const exponent = word && this.words.get(word.toLowerCase().replace(/\s/g, ' '));
        const value = myriads
          ? readMyriads(myriads, this.notation)
          : count && exponent && scaled(count, exponent);
        const range: ScaledNumber['range'] = [index, index + text.length];
        return value ? [{ range, value, lower: this.lowerBound(line, { range, value }) }] : [];
      },
    );
  }

  /** A range's scale word stands once, if its ends have the same. */
  write({ value, lower }: ScaledNumber): string {
    const last = this.writeValue(value);
    if (!lower) return last;
    const first = this.writeValue(lower.value);
    const [one, other] = [first, last].map((text) => ONE_NUMERAL.exec(text));
    return `${one && one[2] === other?.[2] ? one[1] : first}–${last}`;
  }

  private lowerBound(line: string, { range, value }: ScaledNumber): ScaledNumber | undefined {
    RANGE_START.lastIndex = range[0];
    const [, lead, digits] = RANGE_START.exec(line) ?? [];
    const [own, count] = [ONE_NUMERAL.exec(line.slice(...range))?.[1], digits].map(
      (text) => text && readNumber(text, this.notation),
    );
    if (!own || !count || Number(count) >= Number(own)) return undefined;
    const start = range[0] - lead.length;
    return {
      range: [start, start + digits.length],
      value: scaled(count, Math.round(Math.log10(Number(value) / Number(own)))),
    };
  }

  /** With a scale word where that is short and exact, and otherwise in digits. Thousands need no word. */
  private writeValue(value: string): string {
    const { notation = { decimal: '.', group: '' } } = this;
    const { number, word, write } = this.split(Number(value));
    const isMyriad = word in MYRIADS;
    const isShort = /^\d{1,4}(?:\.\d\d?)?$/.test(number) && Number.isSafeInteger(Number(value));
    return word && isShort && (isMyriad || Number(value) >= 1e6)
      ? write(writeNumber(number, notation, false))
      : writeNumber(value, notation, true);
  }

  /** `Intl`'s compact form of a value: its number, its scale word, and the form with other digits in it. */
  private split(value: number): { number: string; word: string; write: (digits: string) => string } {
    const parts = this.format?.formatToParts(value) ?? [];
    const join = (...types: string[]): string =>
      parts.flatMap(({ type, value: text }) => (types.includes(type) ? text : [])).join('');
    const number = [join('integer'), join('fraction')].filter(Boolean).join('.');
    const write = (digits: string): string =>
      parts
        .map((part) => part.value)
        .join('')
        .replace(/\d(?:.*\d)?/, digits);
    return { number, word: join('compact').replace(/\s/g, ' '), write };
  }
}
