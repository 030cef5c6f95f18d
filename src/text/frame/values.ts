/** Finds the values that a tokeniser would take apart. Time is linear: each pattern starts only where a word does. */
import { lazy } from '../../base/lazy.ts';
import { NUMERAL, toAsciiDigits } from './notation.ts';

/**
 * By kind of value, the word that rules and language models know all such values by. So what training saw beside
 * one date serves for every date.
 */
export const VALUE_WORDS = {
  date: '2000-01-01',
  range: '10-20',
  fraction: '3/4',
  formula: '1+1=2',
  /** A phone or account number, a version, or letters and digits that are joined. */
  code: '0-0-0',
  /** One number in several tokens: its digits are grouped by ordinary spaces, or it has a scale word or a bare point. */
  amount: '10_000',
};

export type ValueKind = keyof typeof VALUE_WORDS;

export interface Value {
  range: [number, number];
  kind: ValueKind;
}

const raw = String.raw;
/** Scripts without spaces run straight into a value, so only letters that have case continue one. */
const LETTER = raw`[\p{LC}\p{M}\p{Nd}_]`;
const START = raw`(?<!${LETTER}|\p{Nd}[.,:])`;
const END = raw`(?!${LETTER}|[.,:]\p{Nd})`;
const D = raw`\p{Nd}`;
const GAP = raw`[ \u00a0\u2009\u202f]`;
export const DASH = '[-‐‑–—−－~〜～]';
const CLOCK = raw`(?:[T ]${D}{2}:${D}{2}(?::${D}{2}(?:\.${D}+)?)?(?:Z|[+-]${D}{2}:?${D}{2})?)?`;
const dateWith = (mark: string): string =>
  `${D}{4}${mark}${D}{1,2}${mark}${D}{1,2}${CLOCK}|${D}{1,2}${mark}${D}{1,2}${mark}${D}{4}`;
const DATE = [...['[-‐‑–]', '[/／]', raw`\.`].map(dateWith), `${D}{1,2}/${D}{1,2}/${D}{2}`].join('|');

const OPERAND = raw`\(*-?(?:${NUMERAL}\p{LC}?|\p{LC}{2}(?=[²³])|\p{LC})[²³]?\)*`;
/** A plus or minus with a space only before it is the sign of what follows: `1912 +39 276`. */
const OPERATOR = raw`(?:(?! [-+−]${D}) ?[-+−*/×÷^=<>≤≥≠≈±] ?|(?<=${D}) ?x ?(?=${D}))`;
/** Two operands with no more than a hyphen or a slash between them are something else. */
const IS_FORMULA = /=|\p{Nd}.*[+*×÷^<>≤≥≠≈±x]|[+*×÷^<>≤≥≠≈±].*\p{Nd}/u;
const CODE_PART = raw`[\p{Lu}${D}]*${D}[\p{LC}${D}]*(?:[.,:]${D}[\p{LC}${D}]*)*|\p{Lu}+`;

const isBalanced = (text: string): boolean => text.split('(').length === text.split(')').length;
const hasDigit = (text: string): boolean => /\p{Nd}/u.test(text);
const digitCount = (text: string): number => text.match(/\p{Nd}/gu)?.length ?? 0;
const isAddress = (text: string): boolean =>
  toAsciiDigits(text)
    .split('.')
    .every((part) => Number(part) < 256);

/** Of those that match at one place the longest holds, and of equally long ones the first. */
const PATTERNS: [ValueKind, string, ((text: string) => boolean)?][] = [
  ['date', `(?:${DATE})(?:${DASH}(?:${DATE}))?`],
  ['amount', `[1-9]${D}{0,2}(?: ${D}{3})+(?:[.,]${D}+)?`],
  ['amount', raw`\.${D}+`],
  ['fraction', `(?:${D}{1,2} )?${D}{1,2}[/⁄／]${D}{1,3}`],
  ['range', `${NUMERAL}(?:${DASH}| [-–—] )${NUMERAL}`],
  [
    'code',
    raw`(?:[+＋]${D}+|\(\+?${D}+\)|${D}+)(?:(?:${GAP}|[-‐‑/－]|(?<=\)))(?:${D}{2,}|\(${D}+\))|(?<=\+${D}{1,3})${GAP}${D}){1,9}`,
    (text) => digitCount(text) >= 7,
  ],
  ['code', raw`\p{Lu}{2}${D}{2}(?: ?[\p{Lu}${D}]{4}){2,7}(?: ?[\p{Lu}${D}]{1,3})?`],
  // A version, unless it is a number in groups of three.
  [
    'code',
    raw`[vV]?${D}+(?:\.${D}+){2,}(?:[-+~][A-Za-z\d]*[a-z\d](?:\.\d+)*)*`,
    (text) => !/^\p{Nd}{1,3}(?:\.\p{Nd}{3})+$/u.test(text),
  ],
  ['code', raw`${D}{1,3}(?:\.${D}{1,3}){3}`, isAddress],
  // A point of a law: 5(1)(a).
  ['code', raw`${D}+(?:\.${D}+)*(?:\((?:[a-z]|[ivx]{2,4}|${D}{1,2})\)){1,5}`],
  ['code', raw`[vV]?${D}+\.${D}+[-+~](?:alpha|beta|rc|pre|dev)[.\d]*\d?`],
  ['code', `(?:${CODE_PART})(?:[-‐‑/](?:${CODE_PART})){1,20}`, hasDigit],
  [
    'formula',
    `${OPERAND}(?:${OPERATOR}${OPERAND}){1,40}`,
    (text) => IS_FORMULA.test(text) && isBalanced(text),
  ],
];

const matchers = lazy(() =>
  PATTERNS.map(([kind, pattern, accepts]) => ({
    kind,
    pattern: new RegExp(`(?:${pattern})${END}`, 'uy'),
    accepts,
  })),
);
const MAY_START = new RegExp(
  raw`${START}(?:[+＋(]|(?<![^\s(=<>≤≥])\.(?=${D})|${D}|\p{Lu}|\p{LC}(?!\p{LC}))`,
  'gu',
);
/** Most prose has none of these, and is spared the search. */
const MAY_HOLD_ONE = /\p{Nd}|=/u;
/** No value is longer, which bounds the work at each place. */
const LONGEST = 120;

/** Up to the bracket that closes one from before the text. */
function insideBrackets(text: string): string {
  for (let [at, depth] = [0, 0]; at < text.length; at++) {
    if (text[at] === '(') depth++;
    else if (text[at] === ')' && --depth < 0) return text.slice(0, at);
  }
  return text;
}

/** In order and apart. */
export function findValues(line: string): Value[] {
  if (!MAY_HOLD_ONE.test(line)) return [];
  const values: Value[] = [];
  MAY_START.lastIndex = 0;
  for (let start; (start = MAY_START.exec(line)?.index) !== undefined;) {
    const rest = insideBrackets(line.slice(start, start + LONGEST));
    let best: Value | undefined;
    for (const { kind, pattern, accepts } of matchers()) {
      pattern.lastIndex = 0;
      const text = pattern.exec(rest)?.[0];
      if (
        text &&
        text.length < LONGEST &&
        start + text.length > (best?.range[1] ?? 0) &&
        (accepts?.(text) ?? true)
      )
        best = { kind, range: [start, start + text.length] };
    }
    if (best) MAY_START.lastIndex = values[values.push(best) - 1].range[1];
  }
  return values;
}
