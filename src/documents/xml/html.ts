import { primaryLanguage } from '../../text/languages/language-code.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { FLOWING } from '../../text/frame/layout.ts';
import { findElements, isElement, textOf, type XmlElement, type XmlNode } from './tree.ts';
import { applyEdits, type Edit, insertion, isOtherLanguage, type Job, languageTag } from '../document.ts';
import { inlinesOf, type Reading, setAttributes } from './elements.ts';
import { parseHtml } from './html-tree.ts';

export const declaration =
  /<(?:meta\s[^<>]{0,500}?charset|\?xml\s[^<>]{0,99}?encoding)\s*=\s*["']?([\w.:-]+)/i;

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

function isProtected({ name, attributes }: XmlElement, { from }: Job): boolean {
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

function translateAttributes(text: string, job: Job): string {
  const edits: Edit[] = [];
  const visit = (element: XmlElement): void => {
    if (isProtected(element, job)) return;
    const changes: Record<string, string> = {};
    for (const name of textAttributes(element)) {
      const value = element.attributes[name];
      const translation = value && writeInlines(job.translate([value]).inlines);
      if (translation && translation !== value) changes[name] = translation;
    }
    for (const name of ['lang', 'xml:lang'])
      if (element.attributes[name]) changes[name] = languageTag(job.to);
    const [was, is] = [job.from, job.to].map((code) =>
      RIGHT_TO_LEFT.has(primaryLanguage(code)) ? 'rtl' : 'ltr',
    );
    if (was !== is && (element.name === 'html' || element.attributes.dir === was)) changes.dir = is;
    if (Object.keys(changes).length > 0) edits.push(setAttributes(text, element, changes));
    element.children.filter(isElement).forEach(visit);
  };
  visit(parseHtml(job.name, text));
  return applyEdits(text, edits);
}

function translateText(text: string, job: Job): string {
  const edits: Edit[] = [];
  const read = (element: XmlElement): Reading => {
    if (element.name === 'br') return { role: 'wall' };
    if (MARKS.has(element.name)) return { role: 'mark' };
    return { role: WORDS.has(element.name) || isProtected(element, job) ? 'word' : 'pair' };
  };
  const blocks = new Set<XmlNode>();
  /** A block is no part of a sentence, and nor is what holds one. */
  const findBlocks = (element: XmlElement): boolean => {
    const { name, children } = element;
    if (WORDS.has(name) || MARKS.has(name) || name === 'br') return false;
    const holdsBlock = children.filter(isElement).filter(findBlocks).length > 0;
    if (holdsBlock || !PAIRS.has(name)) blocks.add(element);
    return blocks.has(element);
  };

  function translateRun(run: XmlNode[]): void {
    // Links with no words between them are a menu.
    if (run.every((node) => (isElement(node) ? node.name === 'a' : !/\p{L}/u.test(node.text)))) {
      return run.filter(isElement).forEach(visit);
    }
    const { inlines, confidence } = job.translate(inlinesOf(text, run, read), { layout: FLOWING });
    if (confidence === undefined) return;
    const { start } = run[0];
    const { end } = run[run.length - 1];
    edits.push({
      start,
      end,
      text: writeInlines(inlines, (part) => part.replaceAll('&', '&amp;').replaceAll('<', '&lt;')),
    });
  }

  function visit(element: XmlElement): void {
    if (UNTRANSLATED.has(element.name) || isProtected(element, job)) return;
    // An option without a value sends its text to the server.
    if (element.name === 'option' && element.attributes.value === undefined) {
      edits.push(setAttributes(text, element, { value: textOf(element).trim().replace(/\s+/g, ' ') }));
    }
    let run: XmlNode[] = [];
    for (const child of element.children) {
      if (!isElement(child) || !blocks.has(child)) {
        run.push(child);
        continue;
      }
      translateRun(run);
      run = [];
      visit(child);
    }
    translateRun(run);
  }

  const root = parseHtml(job.name, text);
  findBlocks(root);
  visit(root);
  // A browser would guess at the encoding of a page that needed none until now.
  const [head] = findElements(root, ({ name }) => name === 'head');
  const needsCharset =
    head &&
    !declaration.test(text) &&
    !/[^\0-\x7f]/.test(text) &&
    edits.some((edit) => /[^\0-\x7f]/.test(edit.text));
  if (needsCharset) edits.push(insertion(head.contentStart, '<meta charset="utf-8"/>'));
  return applyEdits(text, edits);
}

/** Attributes come second, when the tags that hold them have found their places. */
export function translate(text: string, job: Job): string {
  return translateAttributes(translateText(text, job), job);
}
