/** The lines of a cue, each as its words and what stands round them: styles, a speaker's label, a dash. */
import { type Code, cutCodes, type Inline, isCode, mapText, pairTags } from '../../text/frame/inline.ts';
import type { Span } from '../text-format.ts';

export interface CueSyntax {
  /** The length of the cue's text, given all that follows its times up to the next ones. */
  lengthOf(rest: string): number;
  /** Finds the codes. A `wall` breaks the line. */
  code: RegExp;
  codeOf(markup: string): Code;
  unescape(text: string): string;
  escape(text: string): string;
}

/** Its span is that of its words, with the tags among them. */
export interface Line extends Span {
  source: Inline[];
  /** The same without codes. */
  text: string;
  /** The tags that enclose all of it. */
  style: string;
  /** It starts with a label, a dash or a note of music; it ends with such a note. */
  opens: boolean;
  closes: boolean;
  label?: string;
}

/** A name in capitals, as in `TOM:` and `MAN 2 (on radio):`. */
const LABEL = String.raw`(?<label>\p{Lu}[\p{Lu}\p{M}.'’-]{0,20}(?: [\p{Lu}\p{M}\d.'’#&-]{1,20}){0,2})(?: ?\([^()]{1,30}\))? ?[:：](?![\d/\\])`;
const OPENING = new RegExp(String.raw`^(?:[\s♪♫]|[-‐–—](?!\d)|>>+|&gt;)*(?:${LABEL}[\s♪♫]*)?`, 'u');
const CLOSING = /(?<![\s♪♫])[\s♪♫]*$/;

/** So many of the innermost tags tell one style from another. */
const MOST_STYLES = 8;

type Part = Span & { inline: Inline };

function partsOf(text: string, { start, end }: Span, syntax: CueSyntax): Part[] {
  const coded = cutCodes(text.slice(start, end), syntax.code, (markup) => syntax.codeOf(markup));
  let at = start;
  return mapText(coded, (part) => cutCodes(part, /[\r\n]+/g, (markup) => ({ role: 'wall', markup }))).map(
    (inline) => ({
      inline,
      start: at,
      end: (at += (isCode(inline) ? inline.markup : inline).length),
    }),
  );
}

/** The parts from a line's first word to its last, and what was passed over before and after those. */
function cutEdges(
  parts: Part[],
  hasLabels: boolean,
): { inner: Part[] } & Pick<Line, 'opens' | 'closes' | 'label'> {
  const inner = [...parts];
  let [opens, closes, first, last] = [false, false, 0, parts.length - 1];
  let label: string | undefined;
  for (; first <= last; first++) {
    const { inline, start, end } = inner[first];
    if (isCode(inline)) continue;
    const match = OPENING.exec(inline);
    const name = match?.groups?.label;
    const isLabel = name !== undefined && !label && (hasLabels || !/ \D/.test(name));
    const opening = inline.slice(0, name && !isLabel ? inline.indexOf(name) : match?.[0].length);
    if (isLabel) label = name;
    opens ||= opening.trim() !== '';
    inner[first] = { inline: inline.slice(opening.length), start: start + opening.length, end };
    if (opening !== inline) break;
  }
  for (; last >= first; last--) {
    const { inline, start } = inner[last];
    if (isCode(inline)) continue;
    const words = inline.replace(CLOSING, '');
    closes ||= words !== inline.trimEnd();
    inner[last] = { inline: words, start, end: start + words.length };
    if (words) break;
  }
  return { inner: inner.slice(first, last + 1), opens, closes, label };
}

/** In a file that is all in capitals, only one word can be told for a label. */
export function linesOf(text: string, cue: Span, syntax: CueSyntax, hasLowerCase: boolean): Line[] {
  const parts = partsOf(text, cue, syntax);
  const rows: Part[][] = [[]];
  for (const part of parts) {
    if (isCode(part.inline) && part.inline.role === 'wall') rows.push([]);
    else rows[rows.length - 1].push(part);
  }
  const codesIn = (some: Part[]): Code[] => some.map(({ inline }) => inline).filter(isCode);
  const partners = pairTags(codesIn(parts));
  const cut = rows.map((row) => ({ row, ...cutEdges(row, hasLowerCase) }));
  const amongWords = new Set<Inline | undefined>(cut.flatMap(({ inner }) => codesIn(inner)));
  const isHeld = ({ inline }: Part): boolean => isCode(inline) && amongWords.has(partners.get(inline));

  const styles: Code[] = [];
  const pass = (code: Code): void => {
    if (code.role === 'open') styles.push(code);
    else if (code.role === 'close') styles.pop();
  };
  return cut.flatMap(({ row, inner, ...edges }) => {
    if (inner.length === 0) {
      codesIn(row).forEach(pass);
      return [];
    }
    let [{ start }, { end }] = [inner[0], inner[inner.length - 1]];
    // A tag at an edge belongs to the words if its partner does, unless a label or a dash stands between.
    const touches = (from: number, to: number): boolean =>
      !text.slice(from, to).replace(syntax.code, '').trim();
    const [first, last] = [row.find(isHeld), row.findLast(isHeld)];
    if (first && first.start < start && touches(first.end, start)) start = first.start;
    if (last && last.end > end && touches(end, last.start)) end = last.end;
    codesIn(row.filter((part) => part.end <= start)).forEach(pass);
    const style = styles
      .slice(-MOST_STYLES)
      .map(({ markup }) => markup)
      .join('');
    codesIn(row.filter((part) => part.end > start)).forEach(pass);
    const source = mapText(
      cutCodes(text.slice(start, end), syntax.code, (markup) => syntax.codeOf(markup)),
      (part) => syntax.unescape(part),
    );
    return { start, end, source, text: source.filter((one) => !isCode(one)).join(''), style, ...edges };
  });
}
