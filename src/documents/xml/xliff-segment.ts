/** The content of one source, translated. Both versions of XLIFF mark it up in much the same way. */
import { isCode, writeInlines } from '../../text/frame/inline.ts';
import { type Layout, MESSAGE } from '../../text/frame/layout.ts';
import { escapeXml, inherited, isElement, type XmlElement } from './tree.ts';
import { type Edit, insertion, type Job, lineEndOf } from '../document.ts';
import { indentOf, withAttributes } from './elements.ts';
import { readSegment } from './xliff-inlines.ts';

/** Who made the translation, wherever XLIFF asks. */
export const ORIGIN = 'tsuji';

export interface Translated {
  /** As XML, with its tags and without them. */
  content: string;
  plain: string;
  /** The confidence from 0 to 100. Missing if the source had no words, and was copied. */
  percent?: string;
}

export interface Xliff {
  text: string;
  translate(source: XmlElement): Translated;
}

/** Where space is not preserved, an indented line is only the layout of the XML. */
const INDENTED: Layout = (space, ...lines) => (/\n[ \t]/.test(space) ? 'space' : MESSAGE(space, ...lines));

export function openXliff(text: string, job: Job): Xliff {
  const lineEnd = lineEndOf(text);
  const escape = (part: string): string =>
    escapeXml(part).replaceAll('&quot;', '"').replaceAll('\n', lineEnd);
  const words = new Set(text.toLowerCase().match(/[\p{L}_]+/gu));

  function translate(source: XmlElement): Translated {
    const segment = readSegment(text, source);
    const { inlines, confidence } = job.translate(segment, {
      layout: inherited(source, 'xml:space') === 'preserve' ? MESSAGE : INDENTED,
      isWord: (word) => words.has(word),
    });
    const plain = escape(inlines.filter((inline) => !isCode(inline)).join(''));
    if (confidence === undefined) return { content: contentOf(text, source), plain };
    return { content: writeInlines(inlines, escape), plain, percent: String(Math.round(100 * confidence)) };
  }
  return { text, translate };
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
