/** Dates in digits, which languages order differently. */
import { localeOf, toAsciiDigits } from '../../text/frame/notation.ts';

const dayComesFirst = new Map<string, boolean | undefined>();

/** Of a date that ends with its year. It is not known for a language that begins with the year. */
function putsDayFirst(language: string): boolean | undefined {
  if (!dayComesFirst.has(language)) {
    const locale = localeOf(language);
    const first = locale && new Intl.DateTimeFormat(locale).formatToParts(0)[0].type;
    dayComesFirst.set(language, first === 'day' ? true : first === 'month' ? false : undefined);
  }
  return dayComesFirst.get(language);
}

/** Each day that a date may mean to a reader of the language, as "21 2 9" for 9 February 2021. */
export function daysOf(date: string, language: string): string[] {
  const parts = toAsciiDigits(date).match(/\d+/g) ?? [];
  const [first, second, third] = parts.map(Number);
  const day = (year: number, month: number, number: number): string[] =>
    month <= 12 ? [`${year % 100} ${month} ${number}`] : [];
  if (parts[0]?.length === 4) return day(first, second, third);
  const [dayFirst, monthFirst] = [day(third, second, first), day(third, first, second)];
  const both = [...new Set([...dayFirst, ...monthFirst])];
  // Nobody puts the month first with dots.
  const order = date.includes('.') || putsDayFirst(language);
  return both.length < 2 || order === undefined ? both : order ? dayFirst : monthFirst;
}
