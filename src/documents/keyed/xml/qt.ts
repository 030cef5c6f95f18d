/** Qt Linguist's `.ts`. New translations are `unfinished`, as those are that no one has reviewed. */
import { range } from '../../../base/lists.ts';
import { writeInlines } from '../../../text/frame/inline.ts';
import { primaryLanguage } from '../../../text/languages/language-code.ts';
import {
  type DocumentOptions,
  type Format,
  isOtherLanguage,
  type Segment,
  wrongLanguage,
} from '../../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  insertion,
  type Merge,
  textFormat,
  type TranslationOf,
} from '../../text-format.ts';
import { indentOf, setAttributes, setContent } from '../../xml/elements.ts';
import {
  childrenNamed,
  DECLARATION,
  escapeXml,
  isElement,
  type XmlElement,
  type XmlNode,
} from '../../xml/tree.ts';
import { DIALECTS, readMessage } from '../dialects.ts';
import { noteUnknownPlurals } from '../entries.ts';
import { treeGraft } from '../graft/graft.ts';
import type { Part } from '../graft/part.ts';
import { categoriesOf, sampleCount } from '../../../text/languages/plurals.ts';
import { parseResources, partsIn } from './resources.ts';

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
  element?.children.find((node): node is XmlElement => isElement(node) && node.name === name);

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

/** Qt has a language's forms in CLDR's order, but for Latvian's. */
function countOf(form: number, code: string): number | undefined {
  const counts = [...categoriesOf(code).values()].flatMap((numbers) => sampleCount(numbers) ?? []);
  return counts.length === formCount(code) && primaryLanguage(code) !== 'lv' ? counts[form] : undefined;
}

const formsOf = (translation: XmlElement | undefined): string[] => {
  const forms = translation ? childrenNamed(translation, 'numerusform') : [];
  return forms.length > 0 ? forms.map(textOf) : [textOf(translation)];
};

const isObsolete = (translation?: XmlElement): boolean =>
  /^(?:vanished|obsolete)$/.test(translation?.attributes.type ?? '');

const senseOf = (message: XmlElement): string =>
  `${textOf(child(message.parent, 'name'))} ${textOf(child(message, 'comment'))}`.trim();

const keyOf = (message: XmlElement): string =>
  message.attributes.id ?? `${senseOf(message)}: ${textOf(child(message, 'source'))}`;

const messagesOf = (root: XmlElement): XmlElement[] =>
  childrenNamed(root, 'context').flatMap((context) => childrenNamed(context, 'message'));

function readMessages(root: XmlElement, extraction: Extraction): Message[] {
  const count = formCount(extraction.to);
  return messagesOf(root).flatMap((message) => {
    const [source, translation] = [child(message, 'source'), child(message, 'translation')];
    if (!source || isObsolete(translation)) return [];
    const isPlural = message.attributes.numerus === 'yes';
    const forms = formsOf(translation);
    const isTranslated = forms.some((form) => form.trim());
    const sense = senseOf(message);
    const text = textOf(source);
    const segments = range(isPlural && !isTranslated ? (count ?? forms.length) : forms.length).map((form) =>
      extraction.add(source.start, {
        ...readMessage([text], DIALECTS.qt),
        key: keyOf(message) + (isPlural ? `[${form}]` : ''),
        sense: `${form} ${sense}`,
        target: isTranslated ? readMessage([forms[form]], DIALECTS.qt).source : undefined,
        isConfirmed: isTranslated && !translation?.attributes.type,
        plural: isPlural
          ? {
              source: text,
              mayOmitCount: forms.length > 1 && form === 0,
              count: countOf(form, extraction.to),
            }
          : undefined,
      }),
    );
    return { source, translation, isPlural, segments };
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
  const isReviewed = segments.every((segment) => translationOf(segment)?.reviewed);
  const markup = `<translation${isReviewed ? '' : ' type="unfinished"'}>${content}</translation>`;
  if (!translation) return [insertion(source.end, indent + markup)];
  if (isReviewed) return [{ start: translation.start, end: translation.end, text: markup }];
  return [setContent(text, translation, content, { type: 'unfinished' })];
}

const parse = (text: string, { name }: DocumentOptions): XmlElement =>
  parseResources(name, text, 'TS', 'a Qt translation file');

function outline(text: string, options: DocumentOptions): Part[] {
  const fieldsOf = (message: XmlElement): Part[] =>
    partsIn(message, ({ name }) => ({ name, isSource: name === 'source' || undefined }));
  return partsIn(parse(text, options), (context) => ({
    name: textOf(child(context, 'name')),
    parts: partsIn(context, (element) => {
      if (element.name !== 'message') return { name: element.name };
      // Only with an id can its source change.
      const hasId = element.attributes.id !== undefined && !isObsolete(child(element, 'translation'));
      return { name: keyOf(element), parts: hasId ? fieldsOf(element) : undefined };
    }),
  }));
}

/** A message that has come back gets its old translation again, as from `lupdate`. */
function prepare(old: string, fresh: string, options: DocumentOptions): string {
  const isLive = (message: XmlElement): boolean => !isObsolete(child(message, 'translation'));
  const messages = messagesOf(parse(old, options));
  const lacking = new Set(messagesOf(parse(fresh, options)).filter(isLive).map(keyOf));
  for (const message of messages.filter(isLive)) lacking.delete(keyOf(message));
  const edits = messages.flatMap((message) => {
    const translation = child(message, 'translation');
    return translation && lacking.delete(keyOf(message))
      ? setAttributes(old, translation, { type: 'unfinished' })
      : [];
  });
  return applyEdits(old, edits);
}

function read(text: string, extraction: Extraction): Merge {
  const root = parse(text, extraction);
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
export const graft: Format['graft'] = treeGraft({ read, outline, prepare, declaration: DECLARATION });
