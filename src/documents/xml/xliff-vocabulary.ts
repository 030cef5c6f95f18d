/** What XLIFF's elements mean, in the standard and in the tools' dialects. */
import { childrenNamed, findElements, inherited, type XmlElement } from './tree.ts';
import { isDeleted } from './inline-text.ts';

export const isTranslatable = (unit: XmlElement): boolean =>
  inherited(unit, 'translate') !== 'no' && unit.attributes.restype !== 'x-gettext-domain-header';

/** The marks round the segments of a `seg-source` or a `target`. */
export function segmentsIn(element: XmlElement | undefined): XmlElement[] {
  const marks = element
    ? findElements(element, (mark) => mark.attributes.mtype === 'seg' || isDeleted(mark))
    : [];
  return marks.filter((mark) => !isDeleted(mark));
}

/** Trados's record of each segment, by `mid`. Only a `mid` escapes the space in the id of a split segment. */
export function tradosRecords(unit: XmlElement): Map<string | undefined, XmlElement> {
  const records = childrenNamed(unit, 'seg-defs').flatMap((list) => childrenNamed(list, 'seg'));
  return new Map(records.map((record) => [record.attributes.id?.replaceAll(' ', '_x0020_'), record]));
}
