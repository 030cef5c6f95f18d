/** What Android's, Qt's and .NET's files share. Their extensions, `.xml` and `.ts`, also name other things. */
import { UserError } from '../../../base/errors.ts';
import { escapeXml, isElement, parseXml, type XmlElement } from '../../xml/tree.ts';
import type { Part } from '../graft/part.ts';

/** `kind` is what the file must be: "a Qt translation file". */
export function parseResources(name: string, text: string, rootName: string, kind: string): XmlElement {
  const root = /^\s*</.test(text) ? parseXml(name, text) : undefined;
  if (root?.name === rootName) return root;
  const found = root ? `its root is <${root.tag}>, not <${rootName}>` : 'it is not XML';
  throw new UserError(
    `${name} is not ${kind}: ${found}. If tsuji knows its format, name that with --input-format`,
  );
}

/** Outside attributes, quotation marks need no escape. */
export const escapeContent = (text: string): string => escapeXml(text).replaceAll('&quot;', '"');

/** The elements in `parent` as parts, with what `describe` says of each. */
export function partsIn(
  parent: XmlElement,
  describe: (element: XmlElement, position: number) => Omit<Part, 'start' | 'end'>,
): Part[] {
  return parent.children
    .filter(isElement)
    .map((element, at) => ({ start: element.start, end: element.end, ...describe(element, at) }));
}
