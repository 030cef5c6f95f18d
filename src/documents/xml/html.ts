import { primaryLanguage } from '../../text/languages/language-code.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { findElements, isElement, textOf, type XmlElement, type XmlNode } from './tree.ts';
import {
  type DocumentOptions,
  type Format,
  isOtherLanguage,
  languageTag,
  type Segment,
} from '../document.ts';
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
import { inlinesOf, type Reading, setAttributes } from './elements.ts';
import { parseHtml } from './html-tree.ts';

const DECLARATION = /<(?:meta\s[^<>]{0,500}?charset|\?xml\s[^<>]{0,99}?encoding)\s*=\s*["']?([\w.:-]+)/i;

const names = (list: string): Set<string> => new Set(list.split(' '));
const PAIRS = names(
  'a abbr acronym b bdi bdo big cite data del dfn em font i ins mark nobr q ruby s small span strike strong sub sup time u',
);
/** They stand in a sentence as a word does, and hold nothing to translate. */
const WORDS = names('code kbd samp var tt math svg img input');
const MARKS = names('wbr rt rp');
const UNTRANSLATED = names('script style pre textarea xmp iframe noembed noframes');
const TEXT_ATTRIBUTES = ['alt', 'title', 'placeholder', 'aria-label', 'aria-description', 'label'];
const RIGHT_TO_LEFT = names('ar ckb dv fa he ps sd ug ur yi');

function isProtected({ name, attributes }: XmlElement, from: string): boolean {
  if (
    attributes.translate?.toLowerCase() === 'no' ||
    /(?:^|\s)notranslate(?!\S)/.test(attributes.class ?? '')
  )
    return true;
  // Templates leave lang="en" on pages of any language.
  return name !== 'html' && name !== 'body' && isOtherLanguage(attributes.lang, from);
}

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

/** The element and all within it, but for what is protected. */
function unprotected(element: XmlElement, from: string): XmlElement[] {
  if (isProtected(element, from)) return [];
  return [element, ...element.children.filter(isElement).flatMap((child) => unprotected(child, from))];
}

/** Gives the attributes that people read their translations, and the page its language and direction. */
function writeAttributes(
  text: string,
  { name: file, from, to }: DocumentOptions,
  translate: (value: string) => string | undefined,
): string {
  const [was, is] = [from, to].map((code) => (RIGHT_TO_LEFT.has(primaryLanguage(code)) ? 'rtl' : 'ltr'));
  const edits = unprotected(parseHtml(file, text), from).flatMap((element) => {
    const changes: Record<string, string> = {};
    for (const name of textAttributes(element)) {
      const value = element.attributes[name];
      const translation = value && translate(value);
      if (translation && translation !== value) changes[name] = translation;
    }
    for (const name of ['lang', 'xml:lang']) if (element.attributes[name]) changes[name] = languageTag(to);
    if (was !== is && (element.name === 'html' || element.attributes.dir === was)) changes.dir = is;
    return Object.keys(changes).length > 0 ? setAttributes(text, element, changes) : [];
  });
  return applyEdits(text, edits);
}

/** The runs of sibling nodes that make up segments, and the options of lists among the elements that hold them. */
function findRuns(root: XmlElement, from: string): { runs: XmlNode[][]; options: XmlElement[] } {
  const runs: XmlNode[][] = [];
  const options: XmlElement[] = [];
  const blocks = new Set<XmlNode>();
  /** A block is no part of a sentence, and nor is what holds one. */
  const findBlocks = (element: XmlElement): boolean => {
    const { name, children } = element;
    if (WORDS.has(name) || MARKS.has(name) || name === 'br') return false;
    const holdsBlock = children.filter(isElement).filter(findBlocks).length > 0;
    if (holdsBlock || !PAIRS.has(name)) blocks.add(element);
    return blocks.has(element);
  };

  function addRun(run: XmlNode[]): void {
    // Links with no words between them are a menu.
    const isMenu = run.every((node) => (isElement(node) ? node.name === 'a' : !hasLetters([node.text])));
    if (isMenu) run.filter(isElement).forEach(visit);
    else runs.push(run);
  }

  function visit(element: XmlElement): void {
    if (UNTRANSLATED.has(element.name) || isProtected(element, from)) return;
    if (element.name === 'option') options.push(element);
    let run: XmlNode[] = [];
    for (const child of element.children) {
      if (!isElement(child) || !blocks.has(child)) {
        run.push(child);
        continue;
      }
      addRun(run);
      run = [];
      visit(child);
    }
    addRun(run);
  }

  findBlocks(root);
  visit(root);
  return { runs, options };
}

function readInline(element: XmlElement, from: string): Reading {
  if (element.name === 'br') return { role: 'wall' };
  if (MARKS.has(element.name)) return { role: 'mark' };
  return { role: WORDS.has(element.name) || isProtected(element, from) ? 'word' : 'pair' };
}

/** An option without a value sends its text to the server. */
function keepValue(text: string, option: XmlElement): Edit[] {
  if (option.attributes.value !== undefined) return [];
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
  const { runs, options } = findRuns(root, from);
  const places = runs.flatMap((run) => {
    const source = inlinesOf(text, run, (element) => readInline(element, from));
    const [{ start }, { end }] = [run[0], run[run.length - 1]];
    return hasLetters(source)
      ? { start, end, segment: add(start, { source, syntax: { layout: 'flowing' } }) }
      : [];
  });
  const attributes = new Map<string, Segment[]>();
  for (const element of unprotected(root, from)) {
    for (const value of textAttributes(element).map((attribute) => element.attributes[attribute] ?? '')) {
      if (!hasLetters([value])) continue;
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
