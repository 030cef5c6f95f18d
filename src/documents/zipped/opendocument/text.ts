/** The paragraphs and headings of OpenDocument. */
import { isElement, type XmlElement, type XmlNode } from '../../xml/tree.ts';
import { type Item, item, type Piece, tagItem } from '../pieces.ts';
import { childNamed, type Part, tagOf } from '../part.ts';
import { type SpanStyles, tagsOf } from './styles.ts';

/** They hold words of the paragraph. */
const CONTAINERS = /^text:(?:a|meta|meta-field)$/;
const RANGE = /^(.+)-(start|end)$/;
const RANGE_NAMES = ['text:name', 'text:id', 'text:change-id', 'office:name'];
const MARKS = /^(?:note|annotation|bookmark|change|number)$|-mark$/;

/** The role of an element that is copied whole, its label, and the name of a range. */
function describe({ name, tag, attributes }: XmlElement): [role: Item['role'], label: string, name?: string] {
  const id = RANGE_NAMES.map((attribute) => attributes[attribute]).find(Boolean);
  const [, range, edge] = RANGE.exec(name) ?? [];
  if (range) return [edge === 'start' ? 'open' : 'close', 'range', `${range} ${id}`];
  // A comment with a name has an `annotation-end`.
  if (name === 'annotation' && id) return ['open', 'range', `${name} ${id}`];
  if (name === 'tab' || name === 'line-break' || name === 's') return ['wall', 'break'];
  if (MARKS.test(name)) return ['mark', 'note'];
  if (tag.startsWith('text:')) return ['word', 'field'];
  return [attributes['text:anchor-type'] === 'as-char' ? 'word' : 'mark', 'object'];
}

export function readPieces(paragraph: XmlElement, part: Part, styles: SpanStyles): Piece[] {
  const pieces: Piece[] = [];
  /** White space after white space, or at the start, does not count. */
  let skipsSpace = true;

  function read(node: XmlNode, spans: XmlElement[]): void {
    if (!isElement(node)) {
      const spaced = node.text.replace(/[ \t\r\n]+/g, ' ');
      const text = skipsSpace ? spaced.replace(/^ /, '') : spaced;
      pieces.push({ text, style: styles.styleOf(spans, part) });
      if (text) skipsSpace = text.endsWith(' ');
      return;
    }
    const { name, tag, start, end, children } = node;
    const readChildren = (within = spans, of = children): void => of.forEach((child) => read(child, within));
    if (name === 'soft-page-break') return;
    if (tag === 'text:span') return readChildren([...spans, node]);
    // A reading aid is of no use over other words.
    if (name === 'ruby') return readChildren(spans, childNamed(node, 'ruby-base')?.children);
    if (CONTAINERS.test(tag) && children.length > 0) {
      const label = name === 'a' ? 'link' : 'field';
      pieces.push(tagItem('open', label, tagOf(node), tag));
      readChildren();
      pieces.push(tagItem('close', label, { start: node.contentEnd, end }, tag));
      return;
    }
    const [role, label, range] = describe(node);
    if (role === 'word' || role === 'wall') skipsSpace = false;
    const isOneSpace = name === 's' && (node.attributes['text:c'] ?? '1') === '1' && pieces.length > 0;
    if (isOneSpace) pieces.push({ text: ' ', style: styles.styleOf(spans, part) });
    else pieces.push(item(role, label, { start, end, ...tagsOf(spans, part) }, range));
  }

  for (const child of paragraph.children) read(child, []);
  return pieces;
}
