/** The numerals that Chinese and Japanese share. */

export const DIGITS = '零一二三四五六七八九';
const DIGIT = '[一二三四五六七八九]';
const BELOW_MYRIAD = new RegExp(
  `^零?(?:(${DIGIT}?)千零?)?(?:(${DIGIT}?)百零?)?(?:(${DIGIT}?)十)?(${DIGIT})?$`,
);
const MYRIADS = [
  [/兆/, 1e12],
  [/[亿億]/, 1e8],
  [/万/, 1e4],
] as const;

/** Of numerals that count with units, as 二十五 does. `NaN` unless they are one number. */
export function valueOfNumerals(numerals: string): number {
  for (const [sign, scale] of MYRIADS) {
    const [high, low, ...more] = numerals.split(sign) as [string, string?];
    if (low === undefined) continue;
    const rest = valueOfNumerals(low);
    return high && more.length === 0 && rest < scale ? valueOfNumerals(high) * scale + rest : NaN;
  }
  const match = BELOW_MYRIAD.exec(numerals);
  if (!match) return NaN;
  // A bare unit captures the empty string.
  const digitOf = (digit?: string): number => (digit === undefined ? 0 : DIGITS.indexOf(digit || '一'));
  return match.slice(1).reduce((total, digit) => 10 * total + digitOf(digit), 0);
}

/** Chinese drops a last unit: 两千五 is 两千五百. */
export const withLastUnit = (numerals: string): string =>
  numerals.replace(
    new RegExp(`(?<=([百千万]))${DIGIT}$`),
    (digit, unit: string) => digit + '十百千'['百千万'.indexOf(unit)],
  );

/** Of numerals that stand for a digit each, as in the year 一九八五. */
export const digitByDigit = (numerals: string): string =>
  Array.from(numerals.replaceAll('〇', '零'), (digit) => DIGITS.indexOf(digit)).join('');
