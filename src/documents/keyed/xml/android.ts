/** Android's string resources, read as aapt2 reads them. */
import { type Inline, isCode, mapText, writeInlines } from '../../../text/frame/inline.ts';
import type { DocumentOptions, Format } from '../../document.ts';
import { applyEdits, type Extraction, type Merge, textFormat } from '../../text-format.ts';
import {
  indentOf,
  inlinesOf,
  type Reading,
  setAttributes,
  startTag,
  withAttributes,
} from '../../xml/elements.ts';
import { childrenNamed, DECLARATION, inherited, isElement, textOf, type XmlElement } from '../../xml/tree.ts';
import { DIALECTS } from '../dialects.ts';
import { type Entry, readEntries } from '../entries.ts';
import { backslashed, escapeUnit, unescaped } from '../escapes.ts';
import { treeGraft } from '../graft/graft.ts';
import type { Part } from '../graft/part.ts';
import { escapeContent, parseResources, partsIn } from './resources.ts';

/** `@string/name` and `?attr/name` stand for other resources. */
const REFERENCE = /^\s*[@?]\S+\s*$/;
const CDATA = /^\s*<!\[CDATA\[(?:(?!\]\]>).)*\]\]>\s*$/s;

/** `<xliff:g>` holds what must not be translated. If that is `%s`, its place decides its argument. */
const readElement = (element: XmlElement): Reading =>
  element.name === 'g' ? { role: 'word', fixed: /%(?!\d+\$|%)/.test(textOf(element)) } : { role: 'pair' };

const isStyle = (inline: Inline): boolean =>
  isCode(inline) && (inline.role === 'open' || inline.role === 'close');

/** Outside double quotes, white space collapses, and is dropped at the ends. A style's tag ends a quotation. */
function unescape(inlines: Inline[]): Inline[] {
  let isQuoted = false;
  const read = (piece: string): string => {
    if (piece.startsWith('\\')) return unescaped(piece);
    if (piece !== '"') return isQuoted ? piece : ' ';
    isQuoted = !isQuoted;
    return '';
  };
  return inlines.flatMap((inline, at) => {
    if (isStyle(inline)) isQuoted = false;
    if (isCode(inline)) return inline;
    let text = at === 0 ? inline.replace(/^[ \t\n]+/, '') : inline;
    if (at === inlines.length - 1) text = text.replace(/(?<![ \t\n\\])[ \t\n]+$/, '');
    return text.replace(/\\u[\da-fA-F]{4}|\\.|"|[ \t\n]+/gs, read) || [];
  });
}

const escape = (text: string): string =>
  backslashed(text, /[\\'"\n\t]/g).replace(/\p{Cc}|[^\S ]/gu, escapeUnit);

/** `written` is the source's value, whose quotes or CDATA section the translation gets too. */
function writeValue(translation: Inline[], written: string): string {
  const inCdata = CDATA.test(written);
  const inlines = mapText(translation, (text) => (inCdata ? escape(text) : escapeContent(escape(text))));
  const value = writeInlines(inlines);
  if (!inCdata && /^".*"$/s.test(written) && !translation.some(isStyle)) return `"${value}"`;
  const spaced = writeInlines(inlines, (text) => text.replace(/(?<= ) /g, escapeUnit)).replace(
    /^ | $/g,
    escapeUnit,
  );
  const guarded = spaced.replace(/^[@?]/, '\\$&');
  return inCdata ? `<![CDATA[${guarded.replaceAll(']]>', ']]]]><![CDATA[>')}]]>` : guarded;
}

function entryOf(text: string, key: string, element: XmlElement): Entry {
  const { contentStart: start, contentEnd: end, children } = element;
  const written = text.slice(start, end);
  const isReference = !children.some(isElement) && REFERENCE.test(textOf(element));
  return {
    key,
    start,
    end,
    source: unescape(inlinesOf(text, children, readElement)),
    write: (translation) => writeValue(translation, written),
    locked: isReference || inherited(element, 'translatable') === 'false',
    dialect: inherited(element, 'formatted') === 'false' ? {} : undefined,
  };
}

const keyOf = ({ attributes: { name = '', product } }: XmlElement): string =>
  product ? `${name}@${product}` : name;
const typeOf = ({ name, attributes }: XmlElement): string =>
  name === 'item' ? (attributes.type ?? '') : name;

function entriesOf(text: string, element: XmlElement): Entry[] {
  const key = keyOf(element);
  const items = childrenNamed(element, 'item');
  if (typeOf(element) === 'string') return [entryOf(text, key, element)];
  if (element.name === 'string-array') return items.map((item, at) => entryOf(text, `${key}.${at}`, item));
  if (element.name !== 'plurals') return [];
  return items.map((item) => ({
    ...entryOf(text, key, item),
    form: {
      category: item.attributes.quantity ?? '',
      start: item.start,
      sibling: (quantity, value) =>
        `${withAttributes(startTag(text, item), { quantity })}${value}</item>${indentOf(text, item)}`,
    },
  }));
}

const parse = (text: string, { name }: DocumentOptions): XmlElement =>
  parseResources(name, text, 'resources', "a file of Android's string resources");

function outline(text: string, options: DocumentOptions): Part[] {
  const itemOf = ({ attributes: { quantity } }: XmlElement, at: number): Pick<Part, 'name' | 'isItem'> =>
    quantity ? { name: quantity } : { name: String(at), isItem: true };
  return partsIn(parse(text, options), (element) => ({
    name: `${typeOf(element)} ${keyOf(element)}`,
    parts: typeOf(element) === 'string' ? undefined : partsIn(element, itemOf),
    isUntranslatable: inherited(element, 'translatable') === 'false' || REFERENCE.test(textOf(element)),
  }));
}

/** Declares the prefixes that new entries may have, as `<xliff:g>` does. */
function prepare(old: string, fresh: string, options: DocumentOptions): string {
  const [root, { attributes }] = [parse(old, options), parse(fresh, options)];
  const lacking = Object.entries(attributes as Record<string, string>).filter(
    ([name]) => name.startsWith('xmlns:') && !root.attributes[name] && fresh.includes(`${name.slice(6)}:`),
  );
  return applyEdits(old, [setAttributes(old, root, Object.fromEntries(lacking))]);
}

function read(text: string, extraction: Extraction): Merge {
  const root = parse(text, extraction);
  const entries = root.children.filter(isElement).flatMap((element) => entriesOf(text, element));
  return readEntries(text, extraction, DIALECTS.android, entries);
}

export const extract: Format['extract'] = textFormat(read, DECLARATION);
export const graft: Format['graft'] = treeGraft({ read, outline, prepare, declaration: DECLARATION });
