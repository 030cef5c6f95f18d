/** Adds entries to a table and takes them out, with the commas, indentation and comments that its file has. */
import { type Edit, insertion } from '../../text-format.ts';
import type { Part } from './part.ts';

/** Neighbours in a text. */
export interface Placed {
  text: string;
  lineEnd: string;
  parts: Part[];
}

const COMMENTS = /(?:#(?!~)|!|\/\/).*|\/\*[^]*?\*\/|<!--[^]*?-->/g;
const REST_OF_LINE = /[ \t]*,?[ \t]*(?:(?:#|\/\/).*|\/\*.*?\*\/[ \t]*|<!--.*?-->[ \t]*)?(?=[\r\n]|$)/y;
const ENDS_IN_COMMENT = /(?:\*\/|-->|(?:^|\n)[ \t]*(?:#|\/\/).*)\s*$/;
const COMMA = /\s*,/y;
/** No line is indented further, and a file may be one long line. */
const NEAR = 1000;

const before = (text: string, offset: number): string => text.slice(Math.max(0, offset - NEAR), offset);

function endOfMatch(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** Nothing unless the part starts its line. In YAML, it may follow the dash of an item. */
function indentOf(text: string, { start }: Part): string | undefined {
  return /[\r\n]([ \t-]*)$/
    .exec(`${start < NEAR ? '\n' : ''}${before(text, start)}`)?.[1]
    .replaceAll('-', ' ');
}

/** The text of `part`, to stand where `neighbour` does. */
export function fitted(from: Placed, part: Part, to: Placed, neighbour: Part, mayIndent: boolean): string {
  const [own = '', wanted = ''] = mayIndent ? [indentOf(from.text, part), indentOf(to.text, neighbour)] : [];
  return from.text
    .slice(part.start, part.end)
    .split(/\r?\n/)
    .map((line, at) => (at > 0 && line && line.startsWith(own) ? wanted + line.slice(own.length) : line))
    .join(to.lineEnd);
}

/** The blank lines and comments between a part and the one before it. */
function linesAbove({ text, parts }: Placed, at: number): string[] {
  const start = at > 0 ? endOfMatch(REST_OF_LINE, text, parts[at - 1].end) : undefined;
  const gap = text.slice(start ?? parts[at].start, parts[at].start);
  if (gap.replace(COMMENTS, '').trim() || indentOf(text, parts[at]) === undefined) return [];
  const lines = gap.split(/\r?\n/).slice(1, -1);
  return lines.map((line) => line.trim());
}

/** `anchors` has the parts of `from` to add, each with the part of `to` that it follows, or none to come first. */
export function additions(
  to: Placed,
  from: Placed,
  anchors: Map<Part, Part | undefined>,
  mayIndent: boolean,
): Edit[] {
  if (anchors.size === 0) return [];
  const { text, lineEnd, parts } = to;
  const comments = new Set(parts.map((_, at) => linesAbove(to, at).join('')));
  const [first] = parts;
  // A comment above the first entry may be that entry's.
  const fallback = ENDS_IN_COMMENT.test(before(text, first.start)) ? first : undefined;
  const groups = new Map<Part | undefined, string[]>();
  for (const [at, part] of from.parts.entries()) {
    if (!anchors.has(part)) continue;
    const anchor = anchors.get(part) ?? fallback;
    const indent = indentOf(text, anchor ?? first);
    const above = linesAbove(from, at);
    const lines = above.join('') && comments.has(above.join('')) ? [] : above;
    const space =
      indent === undefined
        ? ' '
        : lines.map((line) => lineEnd + (line && indent + line)).join('') + lineEnd + indent;
    if (!groups.has(anchor)) groups.set(anchor, []);
    groups.get(anchor)?.push(space + fitted(from, part, to, anchor ?? first, mayIndent));
  }

  const comma = first.hasCommas ? ',' : '';
  return [...groups].flatMap(([anchor, pieces]) => {
    const added = pieces.join(comma);
    const indent = indentOf(text, anchor ?? first);
    if (!anchor)
      return insertion(
        first.start,
        added.trimStart() + comma + (indent === undefined ? ' ' : lineEnd + indent),
      );
    const end = (indent === undefined ? undefined : endOfMatch(REST_OF_LINE, text, anchor.end)) ?? anchor.end;
    if (/^\s*,/.test(text.slice(anchor.end, end))) return insertion(end, added + comma);
    return [insertion(anchor.end, comma), insertion(end, added)];
  });
}

/** Comments on lines of their own stay. */
export function removals({ text, parts }: Placed, gone: Set<Part>): Edit[] {
  const lastKept = parts.findLastIndex((part) => !gone.has(part));
  const commaAfter = ({ end, hasCommas }: Part): number | undefined =>
    hasCommas ? endOfMatch(COMMA, text, end) : undefined;
  let cursor = 0;
  const edits = [...gone].map((part): Edit => {
    const space = /(?:\r?\n)+[ \t]*$/.exec(before(text, part.start))?.[0].length ?? 0;
    const [end, lineEnd = -1] = [commaAfter(part) ?? part.end, endOfMatch(REST_OF_LINE, text, part.end)];
    const hasOwnLines = space > 0 && lineEnd >= end;
    const start = Math.max(cursor, part.start - (hasOwnLines ? space : 0));
    cursor = hasOwnLines ? lineEnd : (endOfMatch(/\s*/y, text, end) ?? end);
    return { start, end: cursor, text: '' };
  });
  const last = parts.at(-1);
  const needsNoComma = last && gone.has(last) && lastKept >= 0 && commaAfter(last) === undefined;
  const end = needsNoComma ? commaAfter(parts[lastKept]) : undefined;
  return end === undefined ? edits : [...edits, { start: end - 1, end, text: '' }];
}
