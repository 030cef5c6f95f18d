/** What Android's, Qt's and .NET's files share. Their extensions, `.xml` and `.ts`, also name other things. */
import { UserError } from '../../base/errors.ts';
import { escapeXml, parseXml, type XmlElement } from '../xml/tree.ts';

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
