/** Numbers with a scale word, such as `2,5 milioni` and `200万`. The words are `Intl`'s. */
import type { Range } from '../tokens/token.ts';
import { isMyriad, isMyriadScale, myriadPattern, readMyriads } from './myriads.ts';
import { localeOf, type Notation, NUMERAL, readNumber, scaled, writeNumber } from './notation.ts';
import { abbreviationsIn } from './scale-abbreviations.ts';
import { type SpanStart, SpanStarts } from './spans.ts';

/** One of each plural category. */
const COUNTS = [1, 2, 3, 5, 11, 21, 1.5];

const ONE_NUMERAL = new RegExp(String.raw`^(${NUMERAL})(\P{Nd}+)$`, 'u');
const FIRST_NUMERAL = new RegExp(`^${NUMERAL}`, 'u');

interface Amount {
  range: Range;
  value: string;
}

export interface ScaledNumber extends Amount {
  /** In 3–5 million, the 3. `exponent` is of the scale that it borrows. */
  lower?: Amount & { exponent?: number; isApart: boolean };
}

const exponentOf = (value: string, count: string): number =>
  Math.round(Math.log10(Number(value) / Number(count)));

/** The source of a pattern for the longest of the words. */
const anyOf = (words: readonly string[]): string =>
  words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replaceAll('.', '\\.').replace(/\s/g, '\\s'))
    .join('|') || '(?!)';

export class Scales {
  private readonly language: string;
  private readonly notation: Notation | undefined;
  private readonly format?: Intl.NumberFormat;
  /** By word in lower case, its power of ten. */
  private readonly words = new Map<string, number>();
  private readonly pattern: RegExp;
  private starts?: SpanStarts;

  constructor(language: string, notation: Notation | undefined) {
    const locale = localeOf(language);
    const compact = { notation: 'compact', compactDisplay: 'long', numberingSystem: 'latn' } as const;
    this.language = language;
    this.notation = notation;
    if (locale) this.format = new Intl.NumberFormat(locale, { ...compact, maximumSignificantDigits: 15 });
    for (let exponent = 3; exponent <= 12; exponent++) {
      for (const count of COUNTS) {
        const { number, word } = this.split(count * 10 ** exponent);
        if (word && !isMyriadScale(word) && number === String(count))
          this.words.set(word.toLowerCase(), exponent);
      }
    }
    const [free, priced] = [[...this.words.keys()], [] as string[]];
    for (const [word, exponent] of abbreviationsIn(language)) {
      if (this.words.has(word) || isMyriadScale(word)) continue;
      this.words.set(word, exponent);
      (word.length > 2 || (word === 'bn' && exponent === 9) ? free : priced).push(word);
    }
    // Most words of one or two letters are a scale only in a price: 5m is a length, and $5m is not.
    const inPrice = String.raw`(?<=\p{Sc} ?[\d.,]+)(?:${anyOf(priced)})|(?:${anyOf(priced)})(?=\s?\p{Sc}(?! ?\d))`;
    this.pattern = new RegExp(
      String.raw`(?<![\p{Nd}.,])(?:(${myriadPattern(this.split(1e12).word)})|(${NUMERAL})\s?(${anyOf(free)}|${inPrice})(?![\p{L}\p{M}\d]))`,
      'giu',
    );
  }

  find(line: string): ScaledNumber[] {
    const found: ScaledNumber[] = [];
    for (const { 0: text, 1: myriads, 2: digits, 3: word, index } of line.matchAll(this.pattern)) {
      const count = digits && readNumber(digits, this.notation);
      const exponent = word && this.words.get(word.toLowerCase().replace(/\s/g, ' '));
      const value = myriads
        ? readMyriads(myriads, this.language, this.notation)
        : count && exponent && scaled(count, exponent);
      if (!value) continue;
      const number: Amount = { range: [index, index + text.length], value };
      const start = (this.starts ??= new SpanStarts(this.language)).before(line, index);
      const last = found.at(-1);
      if (!start || start.range[1] !== last?.range[1])
        found.push({ ...number, lower: start && this.lowerBound(start, text, value, !!myriads) });
      else if (start.isApart || line[index - 1] === '、') found.push(number);
      else if (Number(last.value) < Number(value))
        found.push({ ...number, lower: { range: last.range, value: last.value, isApart: false } });
      else found.splice(-1, 1, ...this.readInnerSpan(line, last.range, number.range, start));
    }
    return found;
  }

  /** The number and the span that it ends, each with its range in the source. A span comes before its end. */
  write({ range, value, lower }: ScaledNumber): { range: Range; spelling: string }[] {
    const last = this.writeValue(value);
    const own = { range, spelling: last };
    if (!lower) return [own];
    const first = this.writeValue(lower.value);
    const [one, other] = [first, last].map((text) => ONE_NUMERAL.exec(text));
    if (lower.isApart) {
      const isServed = other && exponentOf(value, this.split(Number(value)).number) === lower.exponent;
      return isServed ? [own] : [{ range: lower.range, spelling: first }, own];
    }
    // A scale word stands once, if both ends have the same.
    const spelling = `${one && one[2] === other?.[2] ? one[1] : first}–${last}`;
    return [{ range: [lower.range[0], range[1]], spelling }, own];
  }

  /** In 1万5～6千 both ends have what comes before the span, and what comes after. */
  private readInnerSpan(line: string, first: Range, last: Range, start: SpanStart): ScaledNumber[] {
    const [head, end] = [line.slice(first[0], start.range[0]), line.slice(...last)];
    const [low, high] = [end.replace(FIRST_NUMERAL, start.digits), end].map((tail) =>
      readMyriads(head + tail, this.language, this.notation),
    );
    return head && low && high && Number(low) < Number(high)
      ? [
          { range: first, value: low },
          { range: last, value: high, lower: { range: first, value: low, isApart: false } },
        ]
      : [];
  }

  private lowerBound(
    { range, digits, isApart, mayEnd }: SpanStart,
    text: string,
    value: string,
    inMyriads: boolean,
  ): ScaledNumber['lower'] {
    const [own, count] = [FIRST_NUMERAL.exec(text)?.[0], digits].map(
      (numeral) => numeral && readNumber(numeral, this.notation),
    );
    if (!own || !count || !Number(own)) return undefined;
    if (ONE_NUMERAL.test(text) && mayEnd(Number(count), Number(own))) {
      const exponent = exponentOf(value, own);
      return { range, value: scaled(count, exponent), exponent, isApart };
    }
    // 5000～1万 begins below a myriad.
    const isWhole = inMyriads && !isApart && Number(count) >= 10 * Number(own);
    return isWhole && mayEnd(Number(count), Number(value)) ? { range, value: count, isApart } : undefined;
  }

  /** With a scale word where that is short and exact, and otherwise in digits. Thousands need no word. */
  private writeValue(value: string): string {
    const { notation = { decimal: '.', group: '' } } = this;
    const { number, word, write } = this.split(Number(value));
    const isShort = /^\d{1,4}(?:\.\d\d?)?$/.test(number) && Number.isSafeInteger(Number(value));
    return word && isShort && (isMyriad(word) || Number(value) >= 1e6)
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
