/** One source and its target. Both versions of XLIFF mark them up in much the same way. */
import { isElement, type XmlElement } from '../xml/tree.ts';
import { type Edit, insertion } from '../text-format.ts';
import { indentOf, withAttributes } from '../xml/elements.ts';
import type { Provenance } from './origins.ts';

export interface Translated extends Provenance {
  /** As XML, with its tags and without them. */
  content: string;
  plain: string;
  /** One for each flag. */
  notes: string[];
}

/** A `trans-unit` or a `unit`, as either version reads it. */
export interface Unit {
  /** A target that is still to be written counts as none. */
  segments: { source: XmlElement; target?: XmlElement; locked?: boolean }[];
  write(translated: (source: XmlElement) => Translated | undefined): Edit[];
}

export const contentOf = (text: string, element: XmlElement): string =>
  text.slice(element.contentStart, element.contentEnd);

export const isEmpty = (element: XmlElement): boolean =>
  element.children.every((child) => !isElement(child) && !child.text.trim());

/** Whether a target is still to be written: it is empty, or a copy of its source that the file calls `fresh`. */
export function isUnwritten(
  text: string,
  source: XmlElement,
  target: XmlElement | undefined,
  fresh: boolean,
): boolean {
  return !target || isEmpty(target) || (fresh && contentOf(text, target) === contentOf(text, source));
}

/** The name of a new element in the namespace of `sibling`. */
export const tagLike = (sibling: XmlElement, name: string): string =>
  sibling.tag.slice(0, -sibling.name.length) + name;

/** A target after `source`, indented as that is and treating white space as that does. */
export function newTarget(
  text: string,
  source: XmlElement,
  content: string,
  attributes: Record<string, string> = {},
): Edit {
  const [name, space] = [tagLike(source, 'target'), source.attributes['xml:space']];
  const tag = withAttributes(`<${name}>`, { ...(space && { 'xml:space': space }), ...attributes });
  return insertion(source.end, `${indentOf(text, source)}${tag}${content}</${name}>`);
}
