/** Reads the numbers that are written in digits. */
import { findEraYears } from '../../text/frame/era-years.ts';
import {
  type Notation,
  NUMERAL,
  readingsOf,
  readNumber,
  scaled,
  toAsciiDigits,
} from '../../text/frame/notation.ts';
import { abbreviationsIn } from '../../text/frame/scale-abbreviations.ts';
import { Scales } from '../../text/frame/scales.ts';
import type { Value } from '../../text/frame/values.ts';
import type { Range } from '../../text/tokens/token.ts';
import type { Item } from '../compare.ts';
import { blank } from '../sides.ts';

/** Its key is its value, or its text if it has no one value. */
export interface Numeral extends Item {
  /** Two for `1.234` in an unknown notation, and none for `7:30`. */
  readings: string[];
  /** It has a scale word or an era's name, so its digits alone say something else. */
  isScaled?: boolean;
  /** Its value with the scale word that ends its range, or a year's count within its era. */
  otherValue?: string;
}

const ANY_NUMERAL = new RegExp(NUMERAL, 'gu');
const scales = new Map<string, Scales>();

function scalesOf(language: string, notation: Notation | undefined): Scales {
  const key = `${language} ${notation?.decimal}`;
  const known = scales.get(key) ?? new Scales(language, notation);
  scales.set(key, known);
  return known;
}

function read(text: string, range: Range, notation: Notation | undefined): Numeral {
  const digits = toAsciiDigits(text);
  const own = readNumber(digits, notation);
  // "2.5" in German can only have been meant one way.
  const readings = (own ? [own] : readingsOf(digits)).map((value) => scaled(value, 0));
  return { key: readings.length === 1 ? readings[0] : digits, text, range, readings };
}

/** `values` are those that `findValues` gives for the text. */
export function findNumerals(
  text: string,
  values: Value[],
  language: string,
  notation: Notation | undefined,
): Numeral[] {
  const found = scalesOf(language, notation).find(text);
  const scaledAt = (range: Range, value: string, otherValue?: string): Numeral => ({
    key: value,
    text: text.slice(...range),
    range,
    readings: [value],
    isScaled: true,
    otherValue,
  });
  const withScales = [
    ...found.map(({ range, value }) => scaledAt(range, value)),
    ...findEraYears(text, language).map(({ range, year, count }) => scaledAt(range, `${year}`, `${count}`)),
  ].sort((a, b) => a.range[0] - b.range[0]);
  const inScale = new Map(found.map(({ lower }) => [lower?.range[0], lower?.value]));
  const unscaled = blank(
    text,
    withScales.map(({ range }) => range),
  );
  const spaced = values.flatMap(({ kind, range }) =>
    kind === 'amount' && unscaled.slice(...range) === text.slice(...range) ? [range] : [],
  );
  const plain = Array.from(blank(unscaled, spaced).matchAll(ANY_NUMERAL), ({ 0: numeral, index }): Range => [
    index,
    index + numeral.length,
  ]);
  const others = [...spaced, ...plain].map((range) => ({
    ...read(text.slice(...range), range, notation),
    otherValue: inScale.get(range[0]),
  }));
  return [...withScales, ...others].sort((a, b) => a.range[0] - b.range[0]);
}

/** Each run of its digits, which is all that can be compared of a time, a version or a list. */
export function partsOf(numeral: Numeral): Numeral[] {
  if (numeral.isScaled) return [numeral];
  return Array.from(toAsciiDigits(numeral.text).matchAll(/\d+/g), ([digits]) => ({
    ...numeral,
    key: scaled(digits, 0),
  }));
}

/** Whether the short form of a scale word follows a numeral of the text, and gives it this value: "10K". */
export function abbreviates(text: string, { key, range }: Numeral, value: string, language: string): boolean {
  const word = /^\s?(\p{L}{1,2})(?!\p{L})/u.exec(text.slice(range[1], range[1] + 4))?.[1].toLowerCase();
  // Translators also copy the English ones: $5m.
  const known = word ? [language, 'en'].flatMap(abbreviationsIn) : [];
  return known.some(([short, exponent]) => short === word && scaled(key, exponent) === value);
}
