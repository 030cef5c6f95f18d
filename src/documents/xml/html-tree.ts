import { Parser } from 'htmlparser2';
import { errorAt } from '../../base/errors.ts';
import type { XmlElement } from './tree.ts';

const MAX_DEPTH = 1000;
/** The code of ERB, EJS, JSP, ASP and PHP, which may hold any sign. */
const TEMPLATE = /<%[^]*?(?:%>|($))|<\?(?:php\b|=)[^]*?(?:\?>|$)/g;
/** The parser sees these in its place. Unicode keeps them for a program's own use. */
const [MASK_START, MASK] = ['\ufdd0', '\ufdd1'];
const MASKED_OR_TEXT = /\ufdd0\ufdd1*|[^\ufdd0]+/g;

/** The names of the elements that stand for a template's code. */
export const TEMPLATES = { value: '%=', comment: '%#', logic: '%' };

export const holdsTemplate = (attribute: string): boolean => attribute.includes(MASK_START);

function templateName(code: string): string {
  if (/^<%(?:#|--)/.test(code)) return TEMPLATES.comment;
  return /^<(?:%[=:-]|\?=|\?php\s+(?:echo|print)\b)/.test(code) ? TEMPLATES.value : TEMPLATES.logic;
}

const maskTemplates = (text: string): string =>
  text.replace(TEMPLATE, (code, unclosed?: string) =>
    unclosed === undefined ? MASK_START.padEnd(code.length, MASK) : code,
  );

/** HTML in the shape of parsed XML, under a root without tags. An element without an end tag ends with its content. */
export function parseHtml(file: string, original: string): XmlElement {
  const text = maskTemplates(original);
  const element = (name: string, start: number, end: number, parent?: XmlElement): XmlElement => ({
    ...{ name, tag: name, attributes: {}, parent, children: [], line: 0 },
    ...{ start, contentStart: end, contentEnd: end, end },
  });
  const open = [element('', 0, 0)];
  let cursor = 0;
  // The parser's own offsets stop short of any white space in an end tag.
  const tagEnd = (): number => text.indexOf('>', parser.endIndex) + 1 || text.length;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        const start = text.indexOf('<', Math.max(parser.startIndex, cursor));
        if (open.length > MAX_DEPTH) {
          const line = original.slice(0, start).split('\n').length;
          throw errorAt(file, line, `elements are nested more than ${MAX_DEPTH} deep`);
        }
        const parent = open[open.length - 1];
        open.push({ ...element(name, start, (cursor = tagEnd()), parent), attributes });
        parent.children.push(open[open.length - 1]);
      },
      onclosetag(name, implied) {
        // A tag that the end of the file cuts short was never opened.
        if (open[open.length - 1].name !== name) return;
        const closed = open.pop() as XmlElement;
        const written = !implied && tagEnd() > cursor;
        closed.contentEnd = written ? text.lastIndexOf('</', parser.endIndex) : cursor;
        closed.end = cursor = written ? tagEnd() : cursor;
      },
      ontext(data) {
        const end = parser.endIndex + 1;
        const isReference =
          end - parser.startIndex > data.length && data.length <= 2 && text[parser.startIndex] === '&';
        const start = Math.max(cursor, isReference ? parser.startIndex : end - data.length);
        const parent = open[open.length - 1];
        cursor = end;
        if (!holdsTemplate(data)) return void parent.children.push({ text: data, start, end });
        for (const { 0: part, index } of data.matchAll(MASKED_OR_TEXT)) {
          const [from, to] = [start + index, start + index + part.length];
          parent.children.push(
            holdsTemplate(part)
              ? element(templateName(original.slice(from, to)), from, to, parent)
              : { text: part, start: from, end: to },
          );
        }
      },
    },
    { recognizeSelfClosing: true },
  );
  parser.end(text);
  return open[0];
}
