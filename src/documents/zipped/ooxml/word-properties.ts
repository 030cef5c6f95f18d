/** The properties of Word's runs and paragraphs, with the language and direction of the translation. */
import { escapeXml, type XmlElement } from '../../xml/tree.ts';
import type { Labels, Style } from '../pieces.ts';
import { childNamed, elementsIn, type Part, prefixOf } from '../part.ts';

interface Property {
  name: string;
  xml: string;
}

/** They tell the language of the source, and not how it looks. */
const OF_LANGUAGE = /^(?:lang|noProof|rtl|cs)$/;
/** Runs that differ only in these look alike. */
const UNSEEN = /^<[\w:]*(?:(?:bCs|iCs|szCs)\b|rFonts [\w:]*hint="\w+" ?\/>)/;
/** Word refuses properties out of order. These follow the ones that we add. */
const AFTER_LANG =
  /^(?:eastAsianLayout|specVanish|oMath|rPrChange|glow|reflection|text\w+|scene3d|props3d|ligatures|num\w+|stylisticSets|cntxtAlts)$/;
const AFTER_BIDI =
  /^(?:adjustRightInd|snapToGrid|spacing|ind|contextualSpacing|mirrorIndents|suppressOverlap|jc|text\w+|outlineLvl|divId|cnfStyle|rPr|sectPr|pPrChange)$/;
const LANG_ATTRIBUTE = { western: 'val', asian: 'eastAsia', complex: 'bidi' };
/** Word would order such words from right to left if their run said so. */
const LATIN_WORDS = /(\p{sc=Latin}(?:[^\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thaana}]*[\p{sc=Latin}\d])?)/u;

/** Stands for the style of a paragraph that names none. */
export const USUAL_STYLE = ' ';

export const wordAttribute = (element: XmlElement | undefined, name: string): string | undefined =>
  element?.attributes[prefixOf(element) + name];

export const languageAttribute = ({ target }: Part): string => LANG_ATTRIBUTE[target.script];

/** Those among the properties of a run. */
export function labelsIn(properties: XmlElement | undefined): Labels {
  const label = childNamed(properties, 'lang');
  return Object.fromEntries(
    Object.entries(LANG_ATTRIBUTE).map(([script, name]) => [script, wordAttribute(label, name)]),
  );
}

export const valueIn = (element: XmlElement | undefined, child: string): string | undefined =>
  wordAttribute(childNamed(element, child), 'val');

const propertiesIn = (element: XmlElement | undefined, part: Part): Property[] =>
  elementsIn(element).map((child) => ({ name: child.name, xml: part.xmlOf(child) }));

const xmlOf = (properties: Property[]): string => properties.map(({ xml }) => xml).join('');

function inserted(
  properties: Property[],
  added: Property,
  comesAfter: (name: string) => boolean,
): Property[] {
  const at = properties.findIndex(({ name }) => comesAfter(name));
  return properties.toSpliced(at < 0 ? properties.length : at, 0, added);
}

/** Complex scripts take their weight, slant and size from properties of their own. */
function withComplexTwins(properties: Property[]): Property[] {
  return properties.flatMap((property) => {
    const name = `${property.name}Cs`;
    if (!/^(?:b|i|sz)$/.test(property.name) || properties.some((other) => other.name === name))
      return property;
    return [property, { name, xml: property.xml.replace(/(?<=<\/?(?:\w+:)?)(?:b|i|sz)\b/g, name) }];
  });
}

function makeStyle(w: string, element: XmlElement | undefined, part: Part): Style {
  const { locale, script, rightToLeft } = part.target;
  const own = propertiesIn(element, part).filter(({ name }) => !OF_LANGUAGE.test(name));
  let properties = script === 'complex' ? withComplexTwins(own) : own;
  if (locale) {
    const xml = `<${w}lang ${w}${languageAttribute(part)}="${locale.tag}"/>`;
    properties = inserted(properties, { name: 'lang', xml }, (name) => AFTER_LANG.test(name));
  }
  const rtl = { name: 'rtl', xml: `<${w}rtl/>` };
  const turned = inserted(
    properties,
    rtl,
    (name) => name === 'em' || name === 'lang' || AFTER_LANG.test(name),
  );
  const run = (text: string, chosen: Property[]): string =>
    text &&
    `<${w}r><${w}rPr>${xmlOf(chosen)}</${w}rPr><${w}t xml:space="preserve">${escapeXml(text)}</${w}t></${w}r>`;
  const alignment = valueIn(element, 'vertAlign');
  const name = valueIn(element, 'rStyle');
  return {
    key: xmlOf(own.filter(({ xml }) => !UNSEEN.test(xml))),
    position: alignment === 'superscript' ? 'sup' : alignment === 'subscript' ? 'sub' : undefined,
    labels: labelsIn(element),
    names: name ? [name] : [],
    write(text) {
      if (!rightToLeft) return run(text, properties);
      return text
        .split(LATIN_WORDS)
        .map((words, at) => run(words, at % 2 === 0 ? turned : properties))
        .join('');
    },
  };
}

export function runStyle(run: XmlElement, properties: XmlElement | undefined, part: Part): Style {
  return part.style(properties ? part.xmlOf(properties) : run.tag, () =>
    makeStyle(prefixOf(run), properties, part),
  );
}

/** `w` is the prefix of Word's elements. */
export function paragraphProperties(w: string, element: XmlElement | undefined, part: Part): string {
  const { turns, rightToLeft } = part.target;
  if (!turns) return element ? part.xmlOf(element) : '';
  const others = propertiesIn(element, part).filter(({ name }) => name !== 'bidi');
  const bidi = { name: 'bidi', xml: `<${w}bidi ${w}val="${Number(rightToLeft)}"/>` };
  return `<${w}pPr>${xmlOf(inserted(others, bidi, (name) => AFTER_BIDI.test(name)))}</${w}pPr>`;
}
