/** A member that is XML. It is read by a table of rules, and edited by offset. */
import { UserError } from '../../base/errors.ts';
import { firstWhere } from '../../base/lists.ts';
import { type Inline, writeInlines } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';
import { decode, encode } from '../encoding.ts';
import { type Span, type TranslationOf } from '../text-format.ts';
import { startTag, withAttributes } from '../xml/elements.ts';
import { DECLARATION, elementParser, escapeXml, isElement, textOf, type XmlElement } from '../xml/tree.ts';
import type { Languages } from './languages.ts';
import type { Package } from './package.ts';
import { type Copy, toParagraph } from './paragraph.ts';
import type { Piece, Style } from './pieces.ts';
import { type Target, targetOf } from './target.ts';

/** What to do with an element, by its name without the prefix. */
export type Rules = Partial<Record<string, (element: XmlElement, part: Part) => void>>;

/** Gives the new text of a span, or nothing if that stays. */
type Rewrite = (translationOf: TranslationOf, copy: Copy) => string | undefined;

/** An attribute with less holds a sign, such as the `o` of a bullet. */
const WORD = /\p{L}{3}|\p{Ideographic}/u;

export const PLAIN: Style = { key: '', write: escapeXml };

export const contentOf = ({ contentStart, contentEnd }: XmlElement): Span => ({
  start: contentStart,
  end: contentEnd,
});
export const tagOf = ({ start, contentStart }: XmlElement): Span => ({ start, end: contentStart });
export const elementsIn = (element: XmlElement | undefined): XmlElement[] =>
  element?.children.filter(isElement) ?? [];
export const childNamed = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((child): child is XmlElement => isElement(child) && child.name === name);
export const ancestor = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  !element || element.name === name ? element : ancestor(element.parent, name);
/** With its colon. */
export const prefixOf = ({ tag, name }: XmlElement): string => tag.slice(0, -name.length);

/** The rule for an element that holds only text, such as a title. */
export function readPlain(element: XmlElement, part: Part): void {
  if (element.children.some(isElement)) return;
  part.addParagraph(part.next(element.name), contentOf(element), [{ text: textOf(element), style: PLAIN }]);
}

function writeLanguage(element: XmlElement, part: Part): void {
  const { locale } = part.target;
  if (locale && element.children.length > 0) part.edit(contentOf(element), () => locale.tag);
}

/** For a document's properties, which both families name as Dublin Core does. */
export const PROPERTIES: Rules = {
  title: readPlain,
  subject: readPlain,
  description: readPlain,
  language: writeLanguage,
};

interface ParagraphOptions {
  /** What is written before the translation. */
  head?: string;
  element?: XmlElement;
  /** The name of its style. */
  style?: string;
}

export class Part {
  readonly target: Target;
  readonly languages: Languages;
  private readonly zip: Package;
  private readonly member: string;
  private readonly text: string;
  private readonly edits: (Span & { rewrite: Rewrite })[] = [];
  private readonly counts = new Map<string, number>();
  /** By their sources. */
  private readonly alternatives = new Map<string, Segment>();
  private readonly styles = new Map<string, Style>();

  private constructor(zip: Package, member: string, text: string) {
    this.zip = zip;
    this.member = member;
    this.text = text;
    this.languages = zip.languages;
    this.target = targetOf(zip.options);
  }

  /** Only the elements that have rules are ever held as trees, and one at a time. */
  static read(zip: Package, member: string, rules: Rules): void {
    const name = zip.nameOf(member);
    const decoded = decode(zip.read(member), DECLARATION, { name });
    const part = new Part(zip, member, decoded.text);
    const hasRule = (element: XmlElement): boolean => Object.hasOwn(rules, element.name);
    const visit = (element: XmlElement): void => {
      if (hasRule(element)) rules[element.name]?.(element, part);
      elementsIn(element).forEach(visit);
    };
    const write = elementParser(name, hasRule, visit);
    write(decoded.text);
    write(null);
    if (part.edits.length === 0) return;
    zip.onMerge(member, (translationOf) => {
      const text = part.edited(translationOf);
      return text === decoded.text
        ? undefined
        : encode({ ...decoded, text }, DECLARATION, (note) => zip.note(note));
    });
  }

  note(message: string): void {
    this.zip.note(message);
  }

  xmlOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** Such as "word/document.xml, cell A1". */
  placeOf(address: string): string {
    return `${this.member}, ${address}`;
  }

  /** The place of the next thing of a kind, such as "word/document.xml, paragraph 3". */
  next(kind: string): string {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    return this.placeOf(`${kind} ${count}`);
  }

  /** Makes each style once, as most runs share a few. */
  style(xml: string, make: () => Style): Style {
    const style = this.styles.get(xml) ?? make();
    this.styles.set(xml, style);
    return style;
  }

  /** Edits may lie within one another, as a text box does within a paragraph. The outer one copies the inner. */
  edit({ start, end }: Span, rewrite: Rewrite): void {
    this.edits.push({ start, end, rewrite });
  }

  /** Its translation takes the place of `span`. */
  addParagraph(
    place: string,
    span: Span,
    pieces: Piece[],
    { head = '', element, style }: ParagraphOptions = {},
  ): Segment | undefined {
    const paragraph = toParagraph(pieces);
    if (!paragraph) return undefined;
    const segment = this.addSegment(place, paragraph.source, element);
    this.languages.addParagraph(segment, pieces, style);
    const fail = (problem: string): never => {
      throw new UserError(
        `${this.zip.nameOf(place)}: the translation ${problem}, which would damage the file`,
      );
    };
    this.edit(span, (translationOf, copy) => {
      const translation = translationOf(segment);
      return translation && head + paragraph.write(translation.inlines, copy, fail);
    });
    return segment;
  }

  /** Office writes a text box twice, the second time for older programs. Both take one translation. */
  private addSegment(place: string, source: Inline[], element: XmlElement | undefined): Segment {
    const key = ancestor(element, 'AlternateContent') && JSON.stringify(source);
    const twin = key && ancestor(element, 'Fallback') ? this.alternatives.get(key) : undefined;
    const segment = twin ?? this.zip.add(place, { source, syntax: { layout: 'flowing' } });
    if (key) this.alternatives.set(key, segment);
    return segment;
  }

  /** Attributes that people read. `stale` finds those that must go with the source. */
  addAttributes(element: XmlElement, names: string[], stale?: RegExp): void {
    const segments = names.flatMap((name) => {
      const text = element.attributes[name] ?? '';
      return WORD.test(text)
        ? { name, segment: this.addSegment(this.next(element.name), [text], element) }
        : [];
    });
    if (segments.length === 0) return;
    const tag = startTag(this.text, element);
    this.edit(tagOf(element), (translationOf) => {
      const values = segments.flatMap(({ name, segment }): [string, string][] => {
        const translation = translationOf(segment);
        return translation ? [[name, writeInlines(translation.inlines)]] : [];
      });
      if (values.length === 0) return undefined;
      return withAttributes(stale ? tag.replace(stale, '') : tag, Object.fromEntries(values));
    });
  }

  /** They are set once anything in the document is translated. */
  setAttributes(element: XmlElement, attributes: Record<string, string>): void {
    const tag = withAttributes(startTag(this.text, element), attributes);
    this.edit(tagOf(element), () => tag);
  }

  private edited(translationOf: TranslationOf): string {
    const edits = this.edits.toSorted((a, b) => a.start - b.start || b.end - a.end);
    const copy: Copy = ({ start, end }) => {
      let [written, from] = ['', start];
      for (let at = firstWhere(edits, (edit) => edit.start >= start); edits[at]?.start < end; at++) {
        const edit = edits[at];
        const text = edit.start >= from && edit.end <= end ? edit.rewrite(translationOf, copy) : undefined;
        if (text === undefined) continue;
        written += this.text.slice(from, edit.start) + text;
        from = edit.end;
      }
      return written + this.text.slice(from, end);
    };
    return copy({ start: 0, end: this.text.length });
  }
}
