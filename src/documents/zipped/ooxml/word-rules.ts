/** What Word shows, or lays out, outside its paragraphs' text. */
import type { XmlElement } from '../../xml/tree.ts';
import { childNamed, contentOf, elementsIn, type Part, prefixOf, type Rules } from '../part.ts';
import { DEFAULT_STYLE } from '../languages.ts';
import { isFilledIn } from './word.ts';
import { labelsIn, languageAttribute, USUAL_STYLE, valueIn, wordAttribute } from './word-properties.ts';

/** These properties of the document are translated too. */
const TRANSLATED_PROPERTY = /coreProperties[^/]*\/\w+:(?:title|subject|description)\b/;
const BEFORE_DIRECTION = /^(?:tblStyle|tblpPr|tblOverlap)$/;

const readValue = (element: XmlElement, part: Part): void =>
  part.addAttributes(element, [`${prefixOf(element)}val`]);

/** On opening the file, Word would fill a bound control from its data, which is in the source language. */
function unbind(properties: XmlElement, part: Part): void {
  const binding = childNamed(properties, 'dataBinding');
  if (!binding || isFilledIn(properties)) return;
  if (!TRANSLATED_PROPERTY.test(wordAttribute(binding, 'xpath') ?? '')) part.edit(binding, () => '');
}

function turnTable(properties: XmlElement, part: Part): void {
  const { turns, rightToLeft } = part.target;
  if (!turns || properties.parent?.name !== 'tbl' || properties.children.length === 0) return;
  const next = elementsIn(properties).find(({ name }) => !BEFORE_DIRECTION.test(name));
  const w = prefixOf(properties);
  const direction = `<${w}bidiVisual ${w}val="${Number(rightToLeft)}"/>`;
  const start = next?.start ?? contentOf(properties).end;
  part.edit({ start, end: next?.name === 'bidiVisual' ? next.end : start }, () => direction);
}

export const WORD_BODY: Rules = {
  sdtPr: unbind,
  tblPr: turnTable,
  tblCaption: readValue,
  tblDescription: readValue,
  dropDownList: (_, part) => part.note('its lists of choices are not translated'),
  // A watermark.
  textpath: (path, part) => part.addAttributes(path, ['string']),
  altChunk: (_, part) =>
    part.note('it embeds another document, which is not translated. Save it again in Word'),
};

/** Such as "Chapter %1". */
export const WORD_NUMBERING: Rules = { lvlText: readValue };

/** What is typed into the translation takes its language from the styles. */
export const WORD_STYLES: Rules = {
  rPrDefault: (style, part) => part.languages.addStyle(DEFAULT_STYLE, labelsIn(childNamed(style, 'rPr'))),
  style(style, part) {
    const [name, type, isDefault] = ['styleId', 'type', 'default'].map((one) => wordAttribute(style, one));
    if (name) part.languages.addStyle(name, labelsIn(childNamed(style, 'rPr')), valueIn(style, 'basedOn'));
    if (type === 'paragraph' && /^(?:1|true|on)$/.test(isDefault ?? ''))
      part.languages.addStyle(USUAL_STYLE, {}, name);
  },
  lang(label, part) {
    const { locale } = part.target;
    if (locale) part.setAttributes(label, { [prefixOf(label) + languageAttribute(part)]: locale.tag });
  },
};
