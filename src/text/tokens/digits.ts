/** Unicode keeps the decimal digits of every script in rows of ten, from zero up. */

const DIGIT = /\p{Nd}/u;

/** Rows may lie side by side, so this counts from the start of the first. */
export function digitValue(digit: string): number {
  const point = digit.codePointAt(0) ?? 0;
  let first = point;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return (point - first) % 10;
}

const shifted = (digit: string, by: number): string => String.fromCodePoint((digit.codePointAt(0) ?? 0) + by);

export const zeroOf = (digit: string): string => shifted(digit, -digitValue(digit));

/** Rewrites every digit in the script of `zero`. */
export const withDigits = (text: string, zero: string): string =>
  text.replace(/\p{Nd}/gu, (digit) => shifted(zero, digitValue(digit)));
