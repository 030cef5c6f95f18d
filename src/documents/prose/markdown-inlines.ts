/** Reads a paragraph, a heading or a cell of Markdown as a segment. */
import { decodeHTMLStrict } from 'entities';
import {
  type Code,
  cutCodes,
  type Inline,
  mapCodes,
  mapText,
  tagCode,
  writeInlines,
} from '../../text/frame/inline.ts';
import { type Extraction, hasLetters, type Span } from '../text-format.ts';
import { contentOf, EMPHASIS_TAGS, FOREIGN, type MarkdownNode, spanOf } from './markdown-tree.ts';
import { escapeSigns, writeMarkdown } from './markdown-write.ts';
import { emptied, type Holder, keyOf, type Place } from './places.ts';

export interface Context extends Pick<Extraction, 'add'> {
  text: string;
  /** How many block quotes enclose the block. */
  quotes: number;
}

/** Containers, alerts, included files and attributes, and the line end after the title of the first two. */
const WALLS = String.raw`^:{3,} *[\w-]*|^\[![\w-]+\][+-]?|^<<< .*|\{[#.:][^{}\n]{0,200}\}|\{[\w-]+\}$(?<=^:::.*)|\n(?<=^(?::::|\[!).*\n)`;
/** What starts one of MkDocs's boxes or tabs: `!!! note "Title"`, `=== "Title"`. */
export const BOX: string = String.raw`(?:(?:!!!|\?\?\?\+?)(?: [\w-]+){1,4}|===)(?: "|$)`;
/** That, and the quote and the line end after its title. */
const BOX_WALLS = String.raw`^${BOX}|"$(?<=^${BOX}.*)|\n(?<=^${BOX}.*\n)`;
/** Docusaurus reads these as JavaScript, in `.md` files too. */
const MODULE =
  /^(?:import (?:(?:\w+|\* as \w+|(?:\w+, )?\{[^{}]*\}) from )?(['"])[^'"\s]+\1;?(?:\r?\n|$)|export (?:const \w+ =|(?:default )?function\b[\w ]*\())/;
/** Wiki links, citations, the names of emoji, and addresses that the parser did not take for links. */
const WORDS = String.raw`!?\[\[[^[\]\n]{1,200}\]\]|\[@[^[\]\n]{1,200}\]|(?<![\w:]):[a-z+][\w+-]{0,40}:(?![\w:])|\b[a-z]{2,9}://[^\s<>]*[\w/]`;
/** The brackets of inline notes, and of links whose definitions are in another file: `^[a]`, `[a][b]`, ``[`a`]``. */
const BRACKETS = String.raw`\^\[(?=[^[\]]{1,1000}\])|\](?<=\^\[[^[\]]{1,1000}\])|\[(?=[^[\]]{0,200}(?:\]\[[^[\]\n]{1,200}\]|(?![^])))|\]\[[^[\]\n]{1,200}\]|\](?<=(?<![^])[^[\]]{0,200}\])`;
const KEPT = new RegExp(
  String.raw`(?<!\\)(?:${WALLS}|${BOX_WALLS}|${WORDS}|${BRACKETS}|${FOREIGN.source})`,
  'gm',
);
const IS_WALL = /^(?:["\n]|:::|!!!|\?\?\?|===|\[!|<<<|\{[^{]|\$\$\n)/;

function keptCode(markup: string): Code {
  if (markup === '^[') return { role: 'wall', markup };
  if (/^\[$|^\]/.test(markup))
    return { role: markup.startsWith(']') ? 'close' : 'open', markup, name: 'bracket' };
  return { role: IS_WALL.test(markup) ? 'wall' : 'word', markup };
}

/** An inline note ends at a wall, as it starts at one. */
function wallNotes(inlines: Inline[]): Inline[] {
  let last = '';
  return mapCodes(inlines, (code) => {
    const endsNote = last === '^[' && code.markup === ']';
    if (code.name === 'bracket' || code.markup === '^[') last = code.markup;
    return endsNote ? { role: 'wall', markup: code.markup } : code;
  });
}

const VERBATIM_TAG = /^<(code|kbd|samp|var|tt|script|style)[\s>]/i;
/** At the start of a line, any other tag may start a block of HTML. */
const INLINE_TAG =
  /^<\/?(?:a|abbr|b|cite|del|em|font|i|ins|mark|q|s|small|span|strong|su[bp]|u|[A-Z]\w*)[\s/>]/;
const TITLE = /(?<=\s)(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)')\s*\)?\s*$/d;
const ALT = /^!\[((?:\\.|\[[^[\]]*\]|[^\\[\]])*)\]/ds;

const unescape = (raw: string): string =>
  raw.replace(/\\([!-/:-@[-`{-~])|&#?\w{1,32};/g, (whole, sign?: string) => sign ?? decodeHTMLStrict(whole));

/** A picture's description or a link's title: plain text, which `pattern` captures in a node. */
function findLabel({ text, add }: Context, { start: offset, end }: Span, pattern: RegExp): Place[] {
  const range = pattern.exec(text.slice(offset, end))?.indices?.slice(1).find(Boolean);
  if (!range) return [];
  const span = { start: offset + range[0], end: offset + range[1] };
  const raw = text.slice(span.start, span.end).replace(/\s*[\r\n][\s>]*/g, ' ');
  const source = mapText(
    cutCodes(raw, FOREIGN, (markup) => ({ role: 'word', markup })),
    unescape,
  );
  if (!hasLetters(source)) return [];
  const quote = text[span.end];
  const escape = (part: string): string => {
    const escaped = escapeSigns(part.replace(/\s*[\r\n]\s*/g, ' '));
    return quote === ']' ? escaped.replace(/^\^/, '\\^') : escaped.replaceAll(quote, `\\${quote}`);
  };
  const segment = add(span.start, { source, syntax: { layout: 'flowing' } });
  return [{ ...span, segment, write: (inlines) => writeInlines(inlines, escape) }];
}

export const findTitle = (context: Context, node: MarkdownNode, span: Span = spanOf(node)): Place[] =>
  node.title ? findLabel(context, span, TITLE) : [];

function htmlCode(markup: string): Code {
  if (/^<img\s/i.test(markup)) return { role: 'word', markup };
  return INLINE_TAG.test(markup) ? tagCode(markup) : { role: 'wall', markup };
}

/** A code, where it stands. `label` is what a link such as `[label]` must say once its text has changed. */
type Found = Span & { code: Code; places?: Place[]; label?: string };

function findCodes(context: Context, nodes: MarkdownNode[], found: Found[]): void {
  const { text } = context;
  const raw = ({ start, end }: Span): string => text.slice(start, end);
  const push = (span: Span, code: Omit<Code, 'markup'>, rest: Partial<Found> = {}): void =>
    void found.push({ ...span, code: { ...code, markup: raw(span) }, ...rest });
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    const [span, content] = [spanOf(node), contentOf(node)];
    const isLink = node.type.startsWith('link') && text[span.start] === '[';
    if (content && (isLink || EMPHASIS_TAGS[node.type])) {
      const closing = { start: content.end, end: span.end };
      const name = isLink ? `link ${found.length}` : node.type;
      const label = node.referenceType && node.referenceType !== 'full' ? raw(content) : undefined;
      push({ start: span.start, end: content.start }, { role: 'open', name });
      findCodes(context, node.children ?? [], found);
      push(closing, { role: 'close', name }, { label, places: findTitle(context, node, closing) });
    } else if (node.type === 'html') {
      const verbatim = VERBATIM_TAG.exec(raw(span))?.[1];
      const ends = (other: MarkdownNode, nth: number): boolean =>
        nth > 0 && raw(spanOf(other)) === `</${verbatim}>`;
      const length = verbatim ? nodes.slice(at, at + 50).findIndex(ends) : -1;
      if (length < 0) push(span, htmlCode(raw(span)));
      else push({ start: span.start, end: spanOf(nodes[(at += length)]).end }, { role: 'word' });
    } else if (node.type === 'image' || node.referenceType === 'full') {
      const places = [...findLabel(context, span, ALT), ...findTitle(context, node)];
      push(span, { role: 'word', name: `image ${found.length}` }, { places });
    } else if (node.type === 'break') {
      // With the signs of the quotes that the next line stands in.
      const end = at + 1 < nodes.length ? spanOf(nodes[at + 1]).start : span.end;
      push({ start: span.start, end }, { role: 'wall' });
    } else if (node.type !== 'text') {
      push(span, { role: node.type === 'footnoteReference' ? 'mark' : 'word' });
    }
  }
}

export function readBlock(context: Context, block: MarkdownNode): Place[] {
  const { text, quotes, add } = context;
  const span = contentOf(block);
  if (!span || MODULE.test(text.slice(span.start, span.end))) return [];
  // Further lines start with the indents of their lists and the signs of their quotes.
  const lineStart = new RegExp(String.raw`(?:\r\n?|\n)[ \t]*(?:>[ \t]*){0,${quotes}}`, 'g');
  const plain = (raw: string): string => raw.replace(lineStart, '\n');
  const readText = (start: number, end: number): Inline[] =>
    mapText(cutCodes(plain(text.slice(start, end)), KEPT, keptCode), unescape);

  const found: Found[] = [];
  findCodes(context, block.children ?? [], found);
  const holders: Holder[] = [];
  const source = found.flatMap(({ start, end, code, places = [], label }, at) => {
    if (places.length > 0) holders.push({ start, end, key: keyOf(code), places });
    const markup = label ? `][${label}]` : emptied(text, { start, end, places });
    return [...readText(at > 0 ? found[at - 1].end : span.start, start), { ...code, markup: plain(markup) }];
  });
  source.push(...readText(found.at(-1)?.end ?? span.start, span.end));

  const segment = hasLetters(source)
    ? add(span.start, { source: wallNotes(source), syntax: { layout: 'paragraph' } })
    : undefined;
  const newLine = text.slice(span.start, span.end).match(lineStart)?.[0] ?? ' ';
  return [
    {
      ...span,
      segment,
      holders,
      write: (inlines) => plain(writeMarkdown(inlines)).replaceAll('\n', newLine),
    },
  ];
}
