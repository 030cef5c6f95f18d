/** A workbook holds a date as a number of days, and only the cell's style tells it from other numbers. */
import { childNamed, childrenNamed, type XmlElement } from '../../../../documents/xml/tree.ts';

/** The built-in formats of dates and times, with those of Chinese, Japanese, Korean and Thai. */
const DATE_FORMAT_IDS = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01])$/;
/** Quoted text, an escaped or padding character, and a colour, locale or condition. */
const LITERALS = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi;
const DAY_MS = 86_400_000;

/** By the number of a style: whether it shows a date or a time. */
export function dateStyles(styles: XmlElement): boolean[] {
  const listed = (list: string, item: string): XmlElement['attributes'][] =>
    childrenNamed(childNamed(styles, list) ?? styles, item).map(({ attributes }) => attributes);
  const codes = new Map(listed('numFmts', 'numFmt').map((format) => [format.numFmtId, format.formatCode]));
  return listed('cellXfs', 'xf').map(({ numFmtId = '' }) => {
    const code = codes.get(numFmtId);
    return code ? /[dmyhs]/i.test(code.replace(LITERALS, '')) : DATE_FORMAT_IDS.test(numFmtId);
  });
}

/** As ISO 8601, if it can be a date. */
export function dateText(days: number, from1904: boolean): string | undefined {
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  return new Date(start + Math.round(days * DAY_MS)).toJSON()?.replace(/T00:00:00.000Z$/, '');
}
