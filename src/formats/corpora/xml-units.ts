import { UserError } from '../../base/errors.ts';
import type { ReadOptions } from '../../io/lines.ts';
import { streamXml, type XmlElement } from '../../documents/xml/tree.ts';

/** An XML format that is a long list of like elements. */
export interface XmlFormat<T> {
  name: string;
  roots: string[];
  units: string[];
  read: (unit: XmlElement) => T[];
}

export async function* readXmlUnits<T>(
  path: string,
  format: XmlFormat<T>,
  options: ReadOptions,
): AsyncGenerator<T[]> {
  const isUnit = ({ name, parent }: XmlElement): boolean => {
    if (parent || format.roots.includes(name)) return format.units.includes(name);
    throw new UserError(`${path} is not ${format.name}: its root element is <${name}>`);
  };
  for await (const elements of streamXml(path, isUnit, options)) yield elements.flatMap(format.read);
}

/** TMX before 1.3 and early TBX say `lang`. */
export const languageOf = (element: XmlElement | undefined): string | undefined =>
  element?.attributes['xml:lang'] ?? element?.attributes.lang;
