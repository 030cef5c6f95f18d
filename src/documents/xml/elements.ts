/** Reads segments from the elements of XML or HTML, and edits their tags in place. */
import { type Code, type Inline, isCode } from '../../text/frame/inline.ts';
import { escapeXml, isElement, type XmlElement, type XmlNode } from './tree.ts';
import type { Edit } from '../text-format.ts';

/** An element is one code, or a `pair` of tags around more of the segment. */
export type Reading = Omit<Code, 'markup' | 'role'> & { role: Code['role'] | 'pair' };

const ATTRIBUTE = /(?<=[\s"'])([^\s=<>/"']+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?/g;

export const startTag = (text: string, element: XmlElement): string =>
  text.slice(element.start, element.contentStart);

/** The segment that sibling `nodes` make up. */
export function inlinesOf(text: string, nodes: XmlNode[], read: (element: XmlElement) => Reading): Inline[] {
  const inlines: Inline[] = [];
  let cursor = nodes[0]?.start;
  const passTo = (offset: number): void => {
    // A comment, or in HTML an end tag that closes nothing.
    const markup = text.slice(cursor, offset);
    if (markup)
      inlines.push({
        role: markup.startsWith('</') ? 'close' : markup.startsWith('<?') ? 'unknown' : 'mark',
        markup,
      });
  };
  const add = (node: XmlNode): void => {
    passTo(node.start);
    const { role, ...rest } = isElement(node) ? read(node) : { role: 'word' as const };
    if (!isElement(node)) {
      const last = inlines.at(-1);
      if (last === undefined || isCode(last)) inlines.push(node.text);
      else inlines[inlines.length - 1] = last + node.text;
    } else if (role !== 'pair' || node.contentStart === node.end) {
      inlines.push({
        ...rest,
        role: role === 'pair' ? 'mark' : role,
        markup: text.slice(node.start, node.end),
      });
    } else {
      // Not named by its offset, so that equal segments are equal data.
      const name = `element ${inlines.length}`;
      inlines.push({ ...rest, role: 'open', name, markup: startTag(text, node) });
      cursor = node.contentStart;
      node.children.forEach(add);
      passTo(node.contentEnd);
      if (node.contentEnd < node.end)
        inlines.push({ ...rest, role: 'close', name, markup: text.slice(node.contentEnd, node.end) });
    }
    cursor = node.end;
  };
  nodes.forEach(add);
  return inlines;
}

/** A start tag with these attributes set, and the others as they were written. */
export function withAttributes(tag: string, attributes: Record<string, string>): string {
  const left = new Map(
    Object.entries(attributes).map(([name, value]) => [name.toLowerCase(), { name, value }]),
  );
  const quoted = (value: string): string => `"${escapeXml(value)}"`;
  const changed = tag.replace(ATTRIBUTE, (written, name: string) => {
    const wanted = left.get(name.toLowerCase());
    left.delete(name.toLowerCase());
    return wanted ? `${name}=${quoted(wanted.value)}` : written;
  });
  const added = [...left.values()].map(({ name, value }) => ` ${name}=${quoted(value)}`).join('');
  const at = changed.replace(/\/?>$/, '').trimEnd().length;
  return changed.slice(0, at) + added + changed.slice(at);
}

export function setAttributes(text: string, element: XmlElement, attributes: Record<string, string>): Edit {
  return {
    start: element.start,
    end: element.contentStart,
    text: withAttributes(startTag(text, element), attributes),
  };
}

/** Gives an element new content, even if it was written `<empty/>`. */
export function setContent(
  text: string,
  element: XmlElement,
  content: string,
  attributes: Record<string, string> = {},
): Edit {
  const tag = withAttributes(startTag(text, element), attributes).replace(/ ?\/>$/, '>');
  return { start: element.start, end: element.end, text: `${tag}${content}</${element.tag}>` };
}

/** The line end and the indentation before an element that starts a line, for a new one beside it. */
export function indentOf(text: string, element: XmlElement): string {
  return /\r?\n[ \t]*$/.exec(text.slice(Math.max(0, element.start - 200), element.start))?.[0] ?? '';
}
