import { isRightToLeft } from '../../text/languages/language-code.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { findElements, isElement, textOf, type XmlElement } from './tree.ts';
import { type DocumentOptions, type Format, languageTag, type Segment } from '../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  hasLetters,
  insertion,
  type Merge,
  replacements,
  textFormat,
} from '../text-format.ts';
import { inlinesOf, setAttributes } from './elements.ts';
import { findRuns, readInline, translatedElements } from './html-runs.ts';
import { holdsTemplate, parseHtml } from './html-tree.ts';

const DECLARATION = /<(?:meta\s[^<>]{0,500}?charset|\?xml\s[^<>]{0,99}?encoding)\s*=\s*["']?([\w.:-]+)/i;

const TEXT_ATTRIBUTES = ['alt', 'title', 'placeholder', 'aria-label', 'aria-description', 'label'];

function textAttributes({ name, attributes }: XmlElement): string[] {
  const described = /^(?:og:|twitter:)?(?:description|title|keywords)$/i.test(
    attributes.name ?? attributes.property ?? '',
  );
  if (name === 'meta') return described ? ['content'] : [];
  // A named button sends its value to the server.
  const isButton =
    name === 'input' && /^(?:submit|reset|button)$/i.test(attributes.type ?? '') && !attributes.name;
  return isButton ? [...TEXT_ATTRIBUTES, 'value'] : TEXT_ATTRIBUTES;
}

/** Gives the attributes that people read their translations, and the page its language and direction. */
function writeAttributes(
  text: string,
  { name: file, from, to }: DocumentOptions,
  translate: (value: string) => string | undefined,
): string {
  const [was, is] = [from, to].map((code) => (isRightToLeft(code) ? 'rtl' : 'ltr'));
  const edits = [...translatedElements(parseHtml(file, text), from)].flatMap((element) => {
    const changes: Record<string, string> = {};
    for (const name of textAttributes(element)) {
      const value = element.attributes[name];
      const translation = value && translate(value);
      if (translation && translation !== value) changes[name] = translation;
    }
    for (const name of ['lang', 'xml:lang']) {
      const value = element.attributes[name];
      if (value && !holdsTemplate(value)) changes[name] = languageTag(to);
    }
    if (was !== is && (element.name === 'html' || element.attributes.dir === was)) changes.dir = is;
    return Object.keys(changes).length > 0 ? setAttributes(text, element, changes) : [];
  });
  return applyEdits(text, edits);
}

/** An option without a value sends its text to the server. */
function keepValue(text: string, option: XmlElement): Edit[] {
  if (option.attributes.value !== undefined || option.children.some(isElement)) return [];
  return [setAttributes(text, option, { value: textOf(option).trim().replace(/\s+/g, ' ') })];
}

/** A browser would guess at the encoding of a page that needed none until these edits. */
function declareCharset(text: string, root: XmlElement, edits: Edit[]): Edit[] {
  const [head] = findElements(root, ({ name }) => name === 'head');
  const isAscii = (part: string): boolean => !/[^\0-\x7f]/.test(part);
  const needed =
    head && !DECLARATION.test(text) && isAscii(text) && !edits.every((edit) => isAscii(edit.text));
  return needed ? [insertion(head.contentStart, '<meta charset="utf-8"/>')] : [];
}

const escape = (part: string): string => part.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function read(text: string, extraction: Extraction): Merge {
  const { name, from, add } = extraction;
  const root = parseHtml(name, text);
  const translated = translatedElements(root, from);
  const { runs, options } = findRuns(root, translated);
  const places = runs.flatMap((run) => {
    const source = inlinesOf(text, run, (element) => readInline(element, translated));
    const [{ start }, { end }] = [run[0], run[run.length - 1]];
    return hasLetters(source)
      ? { start, end, segment: add(start, { source, syntax: { layout: 'flowing' } }) }
      : [];
  });
  const attributes = new Map<string, Segment[]>();
  for (const element of translated) {
    for (const value of textAttributes(element).map((attribute) => element.attributes[attribute] ?? '')) {
      if (!hasLetters([value]) || holdsTemplate(value)) continue;
      if (!attributes.has(value)) attributes.set(value, []);
      attributes.get(value)?.push(add(element.start, { source: [value], syntax: {} }));
    }
  }

  return (translationOf) => {
    const edits = [
      ...options.flatMap((option) => keepValue(text, option)),
      ...replacements(places, translationOf, escape),
    ];
    const edited = applyEdits(text, [...edits, ...declareCharset(text, root, edits)]);
    // Attributes come second, when their tags have moved. So each is known by its value, and equal ones by their turn.
    const turns = new Map([...attributes].map(([value, segments]) => [value, segments.values()]));
    return writeAttributes(edited, extraction, (value) => {
      const segment = turns.get(value)?.next().value;
      return segment && writeInlines(translationOf(segment)?.inlines ?? []);
    });
  };
}

export const extract: Format['extract'] = textFormat(read, DECLARATION);
