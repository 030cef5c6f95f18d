/** The text of DrawingML: slides, and the shapes, charts and diagrams of any Office file. */
import { withAttributes } from '../../xml/elements.ts';
import { escapeXml, textOf, type XmlElement } from '../../xml/tree.ts';
import { item, type Piece, type Style } from '../pieces.ts';
import {
  ancestor,
  childNamed,
  contentOf,
  elementsIn,
  type Part,
  prefixOf,
  type Rules,
  tagOf,
} from '../part.ts';
import type { Target } from '../target.ts';

/** What the spell checker has noted of the source's words. */
const OF_PROOFING = /\s(?:lang|altLang|dirty|err|noProof|smtClean|smtId)\s*=\s*(?:"[^"]*"|'[^']*')/g;
const MIRRORED: Partial<Record<string, string>> = { l: 'r', r: 'l' };

/** Here "left" is the left of the page, whichever way the text runs. */
function turned(element: XmlElement | undefined, { rightToLeft }: Target): Record<string, string> {
  const algn = MIRRORED[element?.attributes.algn ?? ''];
  return { rtl: String(Number(rightToLeft)), ...(algn && { algn }) };
}

function makeStyle(a: string, properties: XmlElement | undefined, part: Part): Style {
  const { locale } = part.target;
  const tag = properties ? part.xmlOf(tagOf(properties)).replace(OF_PROOFING, '') : `<${a}rPr/>`;
  const rest = properties ? part.xmlOf({ start: properties.contentStart, end: properties.end }) : '';
  const xml = withAttributes(tag, locale ? { lang: locale.tag } : {}) + rest;
  const baseline = parseInt(properties?.attributes.baseline ?? '0');
  const label = properties?.attributes.lang;
  return {
    labels: { western: label, asian: label, complex: label },
    key: tag.replace(/\s*\/?>$/, '') + (properties ? part.xmlOf(contentOf(properties)) : ''),
    position: baseline > 0 ? 'sup' : baseline < 0 ? 'sub' : undefined,
    write: (text) => `<${a}r>${xml}<${a}t>${escapeXml(text)}</${a}t></${a}r>`,
  };
}

function readPiece(element: XmlElement, part: Part): Piece {
  if (element.name === 'br') return item('wall', 'break', element);
  const text = element.name === 'r' && childNamed(element, 't');
  if (!text) return item('word', 'field', element);
  const properties = childNamed(element, 'rPr');
  const make = (): Style => makeStyle(prefixOf(element), properties, part);
  return { text: textOf(text), style: part.style(properties ? part.xmlOf(properties) : element.tag, make) };
}

export function readDrawingParagraph(paragraph: XmlElement, part: Part): void {
  const [properties, last] = ['pPr', 'endParaRPr'].map((name) => childNamed(paragraph, name));
  const pieces = elementsIn(paragraph)
    .filter((child) => child !== properties && child !== last)
    .map((child) => readPiece(child, part));
  const tag = properties ? part.xmlOf(tagOf(properties)) : `<${prefixOf(paragraph)}pPr/>`;
  const rest = properties ? part.xmlOf({ start: properties.contentStart, end: properties.end }) : '';
  const head = part.target.turns
    ? withAttributes(tag, turned(properties, part.target)) + rest
    : properties && tag + rest;
  const span = { start: paragraph.contentStart, end: last?.start ?? paragraph.contentEnd };
  part.addParagraph(part.next('paragraph'), span, pieces, { head, element: paragraph });
}

const readAlternativeText = (element: XmlElement, part: Part): void =>
  part.addAttributes(element, ['title', 'descr']);

/** Most paragraphs take their alignment from a level of the master's list styles. */
function turnLevel(level: XmlElement, part: Part): void {
  if (part.target.turns) part.setAttributes(level, turned(level, part.target));
}

export const DRAWING: Rules = {
  docPr: readAlternativeText,
  cNvPr: readAlternativeText,
  ...Object.fromEntries(Array.from({ length: 9 }, (_, level) => [`lvl${level + 1}pPr`, turnLevel])),
};

/** "Click to edit Master title style" is on no slide. PowerPoint shows a prompt of its own in its place. */
function isStockPrompt(paragraph: XmlElement): boolean {
  const shape = childNamed(ancestor(paragraph, 'sp'), 'nvSpPr');
  const placeholder = childNamed(childNamed(shape, 'nvPr'), 'ph');
  const { type = '', hasCustomPrompt = '0' } = placeholder?.attributes ?? {};
  return !!placeholder && /^(?:0|false)$/.test(hasCustomPrompt) && !/^(?:ftr|hdr|dt|sldNum)$/.test(type);
}

/** For the masters and layouts of slides. */
export const TEMPLATE: Rules = {
  ...DRAWING,
  // With a rule, a shape is held as a tree.
  sp: () => undefined,
  p(paragraph, part) {
    if (!isStockPrompt(paragraph)) readDrawingParagraph(paragraph, part);
  },
};
