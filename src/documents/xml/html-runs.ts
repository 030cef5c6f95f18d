/** Which of a page's elements are translated, and which of them stand inside sentences. */
import { isOtherLanguage } from '../document.ts';
import { hasLetters } from '../text-format.ts';
import type { Reading } from './elements.ts';
import { TEMPLATES } from './html-tree.ts';
import { isElement, textOf, type XmlElement, type XmlNode } from './tree.ts';

const names = (list: string): Set<string> => new Set(list.split(' '));
const STYLES = names(
  'a abbr acronym b bdi bdo big cite data del dfn em font i ins mark nobr q ruby s small span strike strong sub sup time u',
);
/** Like custom elements, they hold part of a sentence, or else a text of their own. */
const CONTROLS = names('button label output slot');
/** They stand in a sentence as a word does, and are translated only if they ask for it. */
const CODE = names('code kbd samp var tt');
/** The same, but never translated. */
const WORDS = names(`math svg img input embed iframe textarea ${TEMPLATES.value}`);
/** The same, unless they hold text to translate. */
const EMBEDDED = names('picture audio video canvas object meter progress select');
const MARKS = names(`wbr rt rp ${TEMPLATES.comment}`);
const UNTRANSLATED = names('script style pre xmp noembed noframes');

const isControl = ({ name }: XmlElement): boolean => CONTROLS.has(name) || name.includes('-');

/** What an element says of itself and all within it. */
function asksForTranslation({ attributes }: XmlElement): boolean | undefined {
  const asked = attributes.translate?.toLowerCase();
  if (asked === 'no' || /(?:^|\s)notranslate(?!\S)/.test(attributes.class ?? '')) return false;
  return asked === 'yes' || asked === '' ? true : undefined;
}

/** In the page's order. `translate` and `lang` are inherited, until an element sets them anew. */
export function translatedElements(root: XmlElement, from: string): Set<XmlElement> {
  const translated = new Set<XmlElement>();
  const visit = (element: XmlElement, parentIsWanted: boolean, parentIsForeign: boolean): void => {
    const { name, attributes, children } = element;
    const isWanted = asksForTranslation(element) ?? parentIsWanted;
    // Templates leave lang="en" on pages of any language.
    const hasLanguage = attributes.lang && name !== 'html' && name !== 'body';
    const isForeign = hasLanguage ? isOtherLanguage(attributes.lang, from) : parentIsForeign;
    if (isWanted && !isForeign) translated.add(element);
    for (const child of children.filter(isElement)) visit(child, isWanted, isForeign);
  };
  visit(root, true, false);
  return translated;
}

/** How an element stands in a sentence, if it can. */
function roleOf(element: XmlElement): Reading['role'] | undefined {
  const { name, children } = element;
  if (name === 'br') return 'wall';
  if (MARKS.has(name)) return 'mark';
  if (CODE.has(name)) return asksForTranslation(element) ? 'pair' : 'word';
  if (WORDS.has(name) || (EMBEDDED.has(name) && !hasLetters([textOf(element)]))) return 'word';
  // A script fills an empty one, with a word or with an icon.
  if (isControl(element)) return children.length > 0 ? 'pair' : 'unknown';
  return STYLES.has(name) ? 'pair' : undefined;
}

export function readInline(element: XmlElement, translated: Set<XmlElement>): Reading {
  const role = roleOf(element) ?? 'word';
  return { role: role === 'pair' && !translated.has(element) ? 'word' : role };
}

/** The runs of sibling nodes that make up segments, and the options of lists among the elements that hold them. */
export function findRuns(
  root: XmlElement,
  translated: Set<XmlElement>,
): { runs: XmlNode[][]; options: XmlElement[] } {
  const runs: XmlNode[][] = [];
  const options: XmlElement[] = [];
  const blocks = new Set<XmlNode>();
  /** A block is no part of a sentence. Nor is what holds one, or is protected but for a part. */
  const findBlocks = (element: XmlElement): boolean => {
    const role = roleOf(element);
    if (role && role !== 'pair') return false;
    const children = element.children.filter(isElement);
    const holdsBlock = children.filter(findBlocks).length > 0;
    const isReopened = !translated.has(element) && children.some((child) => translated.has(child));
    if (holdsBlock || isReopened || !role) blocks.add(element);
    return blocks.has(element);
  };

  function addRun(run: XmlNode[]): void {
    // Links or controls with no words between them are a menu or a form.
    const elements = run.filter(isElement);
    const isMenu =
      run.every((node) => isElement(node) || !hasLetters([node.text])) &&
      (elements.some(isControl) || elements.every(({ name }) => name === 'a'));
    if (isMenu) elements.forEach(visit);
    else runs.push(run);
  }

  function visit(element: XmlElement): void {
    if (UNTRANSLATED.has(element.name) || (roleOf(element) ?? 'pair') !== 'pair') return;
    if (!translated.has(element)) return element.children.filter(isElement).forEach(visit);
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
