/** Qt Linguist's `.ts`. New translations are `unfinished`, as those are that no one has reviewed. */
import { range } from '../../base/lists.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { type Format, isOtherLanguage, type Segment, wrongLanguage } from '../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  insertion,
  type Merge,
  textFormat,
  type TranslationOf,
} from '../text-format.ts';
import { indentOf, setAttributes, setContent } from '../xml/elements.ts';
import {
  childrenNamed,
  DECLARATION,
  escapeXml,
  isElement,
  type XmlElement,
  type XmlNode,
} from '../xml/tree.ts';
import { DIALECTS, readMessage } from './dialects.ts';
import { noteUnknownPlurals } from './entries.ts';
import { categoriesOf } from './plural-categories.ts';
import { parseResources } from './xml-resources.ts';

/** Where Qt 6.4 has another number of forms than CLDR has for whole numbers. */
// prettier-ignore
const FORM_COUNTS: Partial<Record<string, number>> = {
  br: 2, cy: 5, fa: 1, ga: 3, gv: 3, he: 2, hu: 1, km: 2, kw: 2, lo: 2, mk: 3, mt: 4, om: 1, tr: 1, wo: 2,
};

interface Message {
  source: XmlElement;
  translation: XmlElement | undefined;
  isPlural: boolean;
  /** One for each form. */
  segments: Segment[];
}

const child = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element && childrenNamed(element, name).at(0);

/** `<byte value="x1b"/>` is a control character. Of a translation's variants, the first is the longest. */
function textOf(node: XmlNode | undefined): string {
  if (!node || !isElement(node)) return node?.text ?? '';
  if (node.name === 'byte') return String.fromCharCode(Number(node.attributes.value?.replace(/^x/, '0x')));
  return (child(node, 'lengthvariant') ?? node).children.map(textOf).join('');
}

/** As Linguist writes text, so that it finds nothing to change. */
const escape = (text: string): string =>
  text
    .split(/([^\P{Cc}\t\n\r\x7f-\x9f])/u)
    .map((part, at) =>
      at % 2
        ? `<byte value="x${part.charCodeAt(0).toString(16)}"/>`
        : escapeXml(part).replaceAll("'", '&apos;'),
    )
    .join('');

function formCount(code: string): number | undefined {
  const wholeNumbers = [...categoriesOf(code).values()].filter(({ length }) => length > 0);
  return FORM_COUNTS[primaryLanguage(code)] ?? (wholeNumbers.length || undefined);
}

const formsOf = (translation: XmlElement | undefined): string[] => {
  const forms = translation ? childrenNamed(translation, 'numerusform') : [];
  return forms.length > 0 ? forms.map(textOf) : [textOf(translation)];
};

function readMessages(root: XmlElement, extraction: Extraction): Message[] {
  const count = formCount(extraction.to);
  return childrenNamed(root, 'context').flatMap((context) => {
    const contextName = textOf(child(context, 'name'));
    return childrenNamed(context, 'message').flatMap((message) => {
      const [source, translation] = [child(message, 'source'), child(message, 'translation')];
      if (!source || /^(?:vanished|obsolete)$/.test(translation?.attributes.type ?? '')) return [];
      const isPlural = message.attributes.numerus === 'yes';
      const forms = formsOf(translation);
      const isTranslated = forms.some((form) => form.trim());
      const sense = `${contextName} ${textOf(child(message, 'comment'))}`.trim();
      const text = textOf(source);
      const segments = range(isPlural && !isTranslated ? (count ?? forms.length) : forms.length).map((form) =>
        extraction.add(source.start, {
          ...readMessage([text], DIALECTS.qt),
          key: (message.attributes.id ?? `${sense}: ${text}`) + (isPlural ? `[${form}]` : ''),
          sense: `${form} ${sense}`,
          target: isTranslated ? readMessage([forms[form]], DIALECTS.qt).source : undefined,
          plural: isPlural ? { source: text, mayOmitCount: forms.length > 1 && form === 0 } : undefined,
        }),
      );
      return { source, translation, isPlural, segments };
    });
  });
}

function writeMessage(
  text: string,
  { source, translation, isPlural, segments }: Message,
  translationOf: TranslationOf,
): Edit[] {
  if (segments.map(translationOf).every((one) => !one || one.copied)) return [];
  const forms = segments.map((segment) =>
    escape(writeInlines(translationOf(segment)?.inlines ?? segment.target ?? [])),
  );
  const indent = indentOf(text, translation ?? source);
  const content = isPlural
    ? forms.map((form) => `${indent && `${indent}    `}<numerusform>${form}</numerusform>`).join('') + indent
    : forms[0];
  if (translation) return [setContent(text, translation, content, { type: 'unfinished' })];
  return [insertion(source.end, `${indent}<translation type="unfinished">${content}</translation>`)];
}

function read(text: string, extraction: Extraction): Merge {
  const root = parseResources(extraction.name, text, 'TS', 'a Qt translation file');
  const { from, to } = extraction;
  const { language, sourcelanguage } = root.attributes;
  const messages = readMessages(root, extraction);
  const kept = messages.filter(({ segments }) => segments[0].target).length;
  // Projects keep their template under the source's language.
  const isTemplate =
    !language || (kept === 0 && isOtherLanguage(language, to) && !isOtherLanguage(language, from));
  if (isOtherLanguage(sourcelanguage, from))
    throw wrongLanguage(extraction, 'sourcelanguage', sourcelanguage);
  if (!isTemplate && isOtherLanguage(language, to)) throw wrongLanguage(extraction, 'language', language);
  if (kept > 0) extraction.note(`kept the translations of ${kept} of ${messages.length} messages`);
  if (messages.some(({ isPlural }) => isPlural)) noteUnknownPlurals(extraction);

  const labels = isTemplate ? [setAttributes(text, root, { language: to.replaceAll('-', '_') })] : [];
  return (translationOf) => {
    const edits = messages.flatMap((message) => writeMessage(text, message, translationOf));
    return edits.length > 0 ? applyEdits(text, [...labels, ...edits]) : text;
  };
}

export const extract: Format['extract'] = textFormat(read, DECLARATION);
