/** The words of a TMX or XLIFF segment, without its inline tags and their native code. */
import { isElement, textOf, type XmlElement } from './tree.ts';
import { oneLine } from '../../base/lines.ts';

/** Elements that stand for one thing of the original, such as a line break, an image or a variable. */
const STANDALONE_CODES = new Set(['ph', 'x', 'ut']);
/** Elements that stand for the start or the end of a span. What they hold is native code, not text. */
const EDGE_CODES = new Set(['bpt', 'ept', 'it', 'bx', 'ex', 'sc', 'ec', 'sm', 'em']);

const BLOCK_TAG =
  /(?:<\/?|^(?:x-(?:html-)?)?)(?:lb|br|hr|p|div|li|[ou]l|d[dt]|t[dhr]|h[1-6]|tab|paragraph)(?=[\s/>]|$)/i;
const STYLE_TAG = /^\s*<\/?(?:[abius]|em|strong|span|font|su[bp]|cf)[\s>]/i;
const UNSPACED = String.raw`[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{scx=Thai}]`;
/** XML text cannot hold NUL, so it can mark a gap. */
export const GAP = '\0';
const BETWEEN_WORDS = new RegExp(
  String.raw`(?<=[\p{L}\p{M}\p{N}\p{Pe}.,;:!?%…»”"])(?!(?<=${UNSPACED})\0+${UNSPACED})\0+(?=[\p{L}\p{N}\p{Ps}\p{Pi}\p{Sc}¿¡%])`,
  'gu',
);

/** Trados and memoQ keep the text of a tracked deletion. */
export const isDeleted = ({ attributes }: XmlElement): boolean =>
  attributes.mtype === 'x-sdl-deleted' || attributes['mq:tctype'] === 'del';

function textWithGaps(element: XmlElement): string {
  let text = '';
  for (const child of element.children) text += isElement(child) ? inlineElementText(child) : child.text;
  return text;
}

function inlineElementText(element: XmlElement): string {
  const { name, attributes } = element;
  if (isDeleted(element)) return '';
  if (name === 'cp') {
    const code = parseInt(attributes.hex ?? '', 16);
    return code >= 0x20 && code < 0xd800 ? String.fromCharCode(code) : GAP;
  }
  if (STANDALONE_CODES.has(name)) return STYLE_TAG.test(textOf(element)) ? '' : GAP;
  // Formatting may change in the middle of a word; a paragraph or a cell may not.
  const isBlock = BLOCK_TAG.test(attributes.ctype ?? attributes.type ?? '');
  if (EDGE_CODES.has(name)) return isBlock || BLOCK_TAG.test(textOf(element)) ? GAP : '';
  return isBlock ? GAP + textWithGaps(element) + GAP : textWithGaps(element);
}

/** On one line, with a space for each gap that parts two words. */
export const closeGaps = (text: string): string =>
  oneLine(text.includes(GAP) ? text.replace(BETWEEN_WORDS, ' ').replaceAll(GAP, '') : text);

export const inlineText = (segment: XmlElement | undefined): string =>
  closeGaps(segment ? textWithGaps(segment) : '');
