/** Months, which one language numbers and another names. */
import { range } from '../../base/lists.ts';
import { localeOf } from '../../text/frame/notation.ts';
import { afterMonth } from '../../text/frame/written-dates.ts';

const months = new Map<string, string[][]>();

/** Whether the text names the month that has this number. */
export function namesMonth(text: string, month: number, language: string): boolean {
  const locale = localeOf(language);
  if (!locale || !Number.isInteger(month) || month < 1 || month > 12) return false;
  if (!months.has(locale)) {
    const formats = (['long', 'short'] as const).map(
      (style) => new Intl.DateTimeFormat(locale, { month: style, calendar: 'gregory' }),
    );
    const names = (at: number): string[] =>
      formats.map((format) =>
        format
          .format(new Date(2001, at, 15))
          .toLowerCase()
          .replace('.', ''),
      );
    months.set(locale, range(12).map(names));
  }
  const [long, short] = months.get(locale)?.[month - 1] ?? [];
  // The last letter changes with the case: январь, января.
  const isMonth = (word: string): boolean =>
    word === short ||
    (word.startsWith(long.slice(0, long.length > 3 ? -1 : undefined)) && word.length <= long.length + 2);
  return (text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? []).some(isMonth);
}

const signs = new Map<string, RegExp>();

/** Whether the language's sign for a month follows the number that ends at `end`: 8月, but not 8年 or 8ヶ月. */
export function numbersMonth(text: string, end: number, language: string): boolean {
  const locale = localeOf(language);
  if (!locale) return false;
  const sign = signs.get(locale) ?? new RegExp(afterMonth(locale), 'uy');
  signs.set(locale, sign);
  sign.lastIndex = end;
  return sign.test(text);
}
