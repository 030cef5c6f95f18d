import { UserError } from '../../../base/errors.ts';
import { inputName, type ReadOptions, streamText } from '../../../io/text-file.ts';
import { DECLARATION, elementParser, type XmlElement } from '../../../documents/xml/tree.ts';

/** An XML format that is a long list of like elements. */
export interface XmlFormat<T> {
  name: string;
  roots: string[];
  units: string[];
  read: (unit: XmlElement) => T[];
}

/** What the units hold, in batches as they arrive. A unit's ancestors have no children. */
export async function* readXmlUnits<T>(
  path: string,
  format: XmlFormat<T>,
  options: ReadOptions,
): AsyncGenerator<T[]> {
  const isUnit = ({ name, parent }: XmlElement): boolean => {
    if (parent || format.roots.includes(name)) return format.units.includes(name);
    throw new UserError(`${path} is not ${format.name}: its root element is <${name}>`);
  };
  const batch: XmlElement[] = [];
  const write = elementParser(inputName(path), isUnit, (unit) => batch.push(unit));
  for await (const text of streamText(path, options, DECLARATION)) {
    write(text);
    yield batch.splice(0).flatMap(format.read);
  }
  write(null);
}
