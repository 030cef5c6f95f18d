/** Formats for `strftime`. Languages write one part of a date with different fields, and in any order. */
import type { Finding } from './check.ts';
import { compareItems, type Item } from './compare.ts';

const DATE_FIELD = /^%[-_0^#:]*[EO]?[A-Za-rt-z]$/;
const ONLY_IN_DATES = /[YyHMBbIRTAaekl]$/;
/** The fields that give each part. Others, such as `%p` for "pm", may come and go. */
const PARTS = {
  year: 'YyFDxc',
  month: 'mbBhFDxc',
  day: 'deFDxc',
  hour: 'HIklRTrXc',
  minute: 'MRTrXc',
};

type Field = Pick<Item, 'text'>;

const isDateField = ({ text }: Field): boolean => DATE_FIELD.test(text);

export const isDateFormat = (fields: Field[]): boolean =>
  fields.every(isDateField) && fields.some(({ text }) => ONLY_IN_DATES.test(text));

export const areDateFormats = (source: Field[], target: Field[]): boolean =>
  isDateFormat(source) && target.every(isDateField);

const partsOf = (fields: Item[]): Item[] =>
  fields.flatMap((field) =>
    Object.entries(PARTS).flatMap(([key, letters]) =>
      letters.includes(field.text.slice(-1)) ? { ...field, key } : [],
    ),
  );

/** A translation may say more of the date than its source, but no less, and nothing twice. */
export function compareDateFormats(source: Item[], target: Item[]): Finding[] {
  if (target.length === 0) return compareItems('placeholder', source, target);
  const wanted = partsOf(source);
  const given = partsOf(target).filter(({ key }) => wanted.some((part) => part.key === key));
  return compareItems('placeholder', wanted, given).slice(0, 1);
}
