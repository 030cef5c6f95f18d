/** How languages write numbers. A number's value is a string such as `-1234.50`, so no digit is ever rounded. */

export interface Notation {
  decimal: string;
  group: string;
}

const SPACES = String.raw` \u00a0\u2009\u202f`;
const IS_SPACE = new RegExp(`[${SPACES}]`);
const NOTATIONS: Notation[] = [
  { decimal: '.', group: ',' },
  { decimal: ',', group: '.' },
];

/** The source of a pattern for digits with their separators. Only no-break and thin spaces count as such. */
export const NUMERAL = String.raw`\p{Nd}+(?:(?:[.,:'’٫٬．]|[\u00a0\u2009\u202f](?=\p{Nd}{3}(?!\p{Nd})))\p{Nd}+)*`;

/** Unicode gives each script's digits in rows of ten, from zero up. */
function valueOfDigit(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

export const toAsciiDigits = (text: string): string =>
  text.replace(/(?!\d)\p{Nd}/gu, (digit) => String(valueOfDigit(digit)));

/** The locale that `Intl` has for a language. For one that it lacks, it would silently take the machine's. */
export function localeOf(language: string): string | undefined {
  const tag = language.replace(/[.@].*/, '').replaceAll('_', '-');
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag).at(0);
  } catch {
    // A model's language codes may be made up.
    return undefined;
  }
}

const notations = new Map<string, Notation | undefined>();

export function notationOf(language: string): Notation | undefined {
  if (notations.has(language)) return notations.get(language);
  const locale = localeOf(language);
  const parts = locale && new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1234567.5);
  const mark = (type: string): string => (parts && parts.find((part) => part.type === type)?.value) || '';
  return notations
    .set(language, parts ? { decimal: mark('decimal'), group: mark('group') } : undefined)
    .get(language);
}

export const groupsBySpaces = (notation: Notation | undefined): boolean =>
  IS_SPACE.test(notation?.group ?? '');

/** Spaces, apostrophes and the Arabic separators mean the same in every notation. Groups of two are Indian. */
function readIn(text: string, decimal: string): string | undefined {
  const group = `[${decimal === '.' ? ',' : '.'}'’٬${SPACES}]`;
  const whole = String.raw`\d+|[1-9]\d{0,2}(${group})(?:\d{3}\3)*\d{3}|[1-9]\d?,(?:\d\d,)+\d{3}`;
  const match = new RegExp(String.raw`^([-−]?)(${whole})(?:[${decimal}٫](\d+))?$`).exec(text);
  if (!match) return undefined;
  return `${match[1] && '-'}${match[2].replace(/\D/g, '')}${match[4] ? `.${match[4]}` : ''}`;
}

const plain = (text: string): string => toAsciiDigits(text).replaceAll('．', '.').replace(/^\./, '0.');

/** Every value that some notation gives the text: two for `1.234`, none for `1.2.3`. */
export function readingsOf(text: string): string[] {
  return [...new Set(NOTATIONS.flatMap(({ decimal }) => readIn(plain(text), decimal) ?? []))];
}

/** The value of a number that is written in `notation`, or without one, of a number that can only be read one way. */
export function readNumber(text: string, notation: Notation | undefined): string | undefined {
  if (/^\d+$/.test(text)) return text;
  if (notation) return readIn(plain(text), notation.decimal === ',' ? ',' : '.');
  const readings = readingsOf(text);
  return readings.length === 1 ? readings[0] : undefined;
}

export function writeNumber(value: string, { decimal, group }: Notation, isGrouped: boolean): string {
  const [whole, fraction] = value.split('.') as [string, string?];
  const groups = isGrouped ? whole.replace(/\B(?=(?:\d{3})+$)/g, group) : whole;
  return fraction === undefined ? groups : groups + decimal + fraction;
}

/** The value times a power of ten. */
export function scaled(value: string, exponent: number): string {
  const [whole, fraction = ''] = value.split('.');
  const digits = fraction.padEnd(exponent, '0');
  const rest = digits.slice(exponent).replace(/0+$/, '');
  return (whole + digits.slice(0, exponent)).replace(/(?<=^-?)0+(?=\d)/, '') + (rest && `.${rest}`);
}

/** What a side of a corpus shows of its notation, if that is clear. A decimal point alone may be a version's. */
export function learnNotation(lines: Iterable<string>): Notation | undefined {
  const thousands = new RegExp(
    String.raw`(?<![\d.,])[1-9]\d{0,2}([.,'’${SPACES}])(?:\d{3}\1\d{3}|000)(?!\d)`,
    'g',
  );
  const decimals = /(?<![\d.,])\d+(?:(,)\d\d?(?![\d,])|(\.)\d\d?(?=\s?[%\p{Sc}]))/gu;
  const groups = new Map<string, number>();
  const votes: Record<string, number> = { '.': 0, ',': 0 };
  for (const line of lines) {
    if (!/\d\D\d/.test(line)) continue;
    for (const [, comma, point] of line.matchAll(decimals)) votes[comma ?? point]++;
    for (const [, group] of line.matchAll(thousands)) {
      groups.set(group, (groups.get(group) ?? 0) + 1);
      if (group in votes) votes[group === '.' ? ',' : '.']++;
    }
  }
  const isClear = (own: string, other: string): boolean => votes[own] >= 3 * Math.max(1, votes[other]);
  const usual = NOTATIONS.find(({ decimal, group }) => isClear(decimal, group));
  const [group] =
    [...groups]
      .filter(([mark]) => mark !== usual?.decimal)
      .sort((a, b) => b[1] - a[1])
      .at(0) ?? [];
  return usual && { decimal: usual.decimal, group: group ?? '' };
}

/** The corpus's notation, with `Intl`'s for what it does not show. */
export function settleNotation(learnt: Notation | undefined, language: string): Notation | undefined {
  if (learnt?.group && learnt.group !== ' ') return learnt;
  const standard = notationOf(language);
  // A line must not break inside a number.
  if (learnt?.group === ' ')
    return { ...learnt, group: standard && groupsBySpaces(standard) ? standard.group : '\u00a0' };
  if (!learnt) return standard;
  return learnt.decimal === standard?.decimal
    ? standard
    : NOTATIONS.find(({ decimal }) => decimal === learnt.decimal);
}
