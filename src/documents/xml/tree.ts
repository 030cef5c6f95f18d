/** XML as elements that know their place in the text. No DTD is read, so no entity is expanded or fetched. */
import { SaxesParser } from 'saxes';
import { MAX_TEXT_LENGTH } from '../../base/decoding.ts';
import { UserError } from '../../base/errors.ts';

/** Offsets into the decoded text; `end` is exclusive. */
interface Span {
  start: number;
  end: number;
}

/** Character data or a CDATA section. `text` has references resolved and line ends as LF. */
export interface XmlText extends Span {
  text: string;
}

export interface XmlElement extends Span {
  /** Without its prefix; `tag` has it. */
  name: string;
  tag: string;
  /** By the name as written, such as `xml:lang`. */
  attributes: Partial<Record<string, string>>;
  parent: XmlElement | undefined;
  /** Comments and processing instructions are gaps between the children. */
  children: XmlNode[];
  /** What lies between the tags. Both equal `end` in `<empty/>`. */
  contentStart: number;
  contentEnd: number;
  line: number;
}

export type XmlNode = XmlElement | XmlText;

const MAX_DEPTH = 256;
/** Finds the encoding in the declaration. */
export const DECLARATION = /^\s*<\?xml[^>]*?\sencoding\s*=\s*["']([^"']+)/;
const BARE_AMPERSAND = /&(?![#\w.:-]{0,64}(?:;|$))/g;
const PLAIN_PROBLEMS: Partial<Record<string, string>> = {
  'undefined entity': 'unknown entity. Entities are not expanded: write the character itself',
  'malformed character entity': 'a reference to a character that XML forbids',
  'disallowed character': 'a control character that XML forbids',
};

/** A subclass gets room for more fields. With all our handlers, V8 would make the parser itself a slow dictionary. */
class Parser extends SaxesParser {}

/**
 * Calls `found` with each outermost element that is `wanted`, and keeps nothing else but its ancestors.
 * The result takes the text chunk by chunk, and then null.
 */
export function elementParser(
  file: string,
  wanted: (element: XmlElement) => boolean,
  found: (element: XmlElement) => void,
): (text: string | null) => void {
  const parser = new Parser();
  let open: XmlElement | undefined;
  let kept: XmlElement | undefined;
  let [depth, cursor, written] = [0, 0, 0];
  /** The parser takes all up to the next semicolon for a name, and so complains far too late. */
  let ampersand: [line: number, column: number] | undefined;
  const fail = (problem: string): never => {
    const [line, column] = ampersand ?? [parser.line, Math.max(parser.column, 1)];
    const cause = ampersand ? 'broken XML: write "&" as "&amp;"' : problem;
    throw new UserError(`${file}, line ${line}, column ${column}: ${cause}`);
  };
  /** Moves the cursor past a stretch of the document, and returns where that began. */
  const pass = (end: number): number => {
    const start = cursor;
    cursor = end;
    ampersand = undefined;
    return start;
  };
  const addText = (text: string, end: number): void => {
    const start = pass(end);
    if (kept) open?.children.push({ text, start, end });
  };
  parser.on('text', (text) => addText(text, parser.position - 1));
  parser.on('cdata', (text) => addText(text, parser.position));
  parser.on('comment', () => pass(parser.position + 1));
  for (const event of ['xmldecl', 'doctype', 'processinginstruction'] as const) {
    parser.on(event, () => pass(parser.position));
  }
  parser.on('opentag', ({ name: tag, attributes }) => {
    if (++depth > MAX_DEPTH) fail(`elements are nested more than ${MAX_DEPTH} deep`);
    const { position: end, line } = parser;
    const name = tag.slice(tag.indexOf(':') + 1);
    const start = pass(end);
    open = {
      name,
      tag,
      attributes,
      parent: open,
      children: [],
      start,
      end,
      contentStart: end,
      contentEnd: end,
      line,
    };
    if (kept) open.parent?.children.push(open);
    else if (wanted(open)) kept = open;
  });
  parser.on('closetag', () => {
    const element = open as XmlElement;
    element.end = parser.position;
    element.contentEnd = pass(element.end);
    open = element.parent;
    depth--;
    if (element !== kept) return;
    kept = undefined;
    found(element);
  });
  parser.on('error', ({ message }) => {
    const problem = message.replace(/^\d+:\d+: |\.$/g, '');
    fail(`broken XML: ${PLAIN_PROBLEMS[problem] ?? problem}`);
  });
  return (text) => {
    if (text === null) return void parser.close();
    if (written === 0) cursor = Math.max(text.indexOf('<'), 0);
    let from = 0;
    for (const { index } of text.matchAll(BARE_AMPERSAND)) {
      parser.write(text.slice(from, (from = index + 1)));
      ampersand ??= [parser.line, parser.column];
    }
    parser.write(text.slice(from));
    written += text.length;
    if (written - (kept?.start ?? cursor) > MAX_TEXT_LENGTH) {
      fail(`an element holds over ${MAX_TEXT_LENGTH / 1e6} million characters`);
    }
  };
}

/** The root element. `file` is what messages call the text. */
export function parseXml(file: string, text: string): XmlElement {
  const roots: XmlElement[] = [];
  const write = elementParser(
    file,
    () => true,
    (root) => roots.push(root),
  );
  write(text);
  write(null);
  return roots[0];
}

export const isElement = (node: XmlNode): node is XmlElement => 'name' in node;

export function childrenNamed(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child): child is XmlElement => isElement(child) && child.name === name);
}

export const childNamed = (element: XmlElement, name: string): XmlElement | undefined =>
  childrenNamed(element, name).at(0);

/** The outermost descendants that pass `test`, in document order. */
export function findElements(element: XmlElement, test: (element: XmlElement) => boolean): XmlElement[] {
  return element.children
    .filter(isElement)
    .flatMap((child) => (test(child) ? child : findElements(child, test)));
}

/** The attribute's value on the element, or on the nearest ancestor that has it. */
export function inherited(element: XmlElement | undefined, attribute: string): string | undefined {
  return element && (element.attributes[attribute] ?? inherited(element.parent, attribute));
}

export const textOf = (node: XmlNode): string =>
  isElement(node) ? node.children.map(textOf).join('') : node.text;

/** Text fit for content or a double-quoted attribute. Characters that XML cannot hold become spaces. */
export function escapeXml(text: string): string {
  const names: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', '\r': '#13' };
  return text
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, ' ')
    .replace(/[&<>"\r]/g, (character) => `&${names[character]};`);
}
