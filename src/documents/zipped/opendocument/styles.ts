/** The styles of OpenDocument's spans. */
import { escapeXml, type XmlElement } from '../../xml/tree.ts';
import type { Style } from '../pieces.ts';
import { childNamed, type Part, tagOf } from '../part.ts';

/** LibreOffice makes a new style for each editing session and each language, though they look alike. */
const UNSEEN = /rsid$|:(?:language|country)(?:-|$)/;

/** XML's white space collapses, so all but a single space is written as an element. */
const writeText = (text: string): string =>
  escapeXml(text).replace(/(?<=^| ) {2,}|(?<= ) /g, ({ length }) => `<text:s text:c="${length}"/>`);

/** The tags of nested spans. */
export function tagsOf(spans: XmlElement[], part: Part): { before: string; after: string } {
  return {
    before: spans.map((span) => part.xmlOf(tagOf(span))).join(''),
    after: '</text:span>'.repeat(spans.length),
  };
}

export class SpanStyles {
  private readonly automatic = new Map<string | undefined, Pick<Style, 'key' | 'position'>>();

  add(style: XmlElement): void {
    const { attributes, parent } = style;
    if (parent?.name !== 'automatic-styles' || attributes['style:family'] !== 'text') return;
    const properties = childNamed(style, 'text-properties')?.attributes ?? {};
    const seen = Object.entries(properties).filter(([name]) => !UNSEEN.test(name));
    const raised = properties['style:text-position'] ?? '';
    this.automatic.set(attributes['style:name'], {
      key: (attributes['style:parent-style-name'] ?? '') + seen.sort().join(),
      position: /^(?:super|[1-9])/.test(raised) ? 'sup' : /^(?:sub|-)/.test(raised) ? 'sub' : undefined,
    });
  }

  /** That of text within these spans, the outermost first. */
  styleOf(spans: XmlElement[], part: Part): Style {
    const { before, after } = tagsOf(spans, part);
    return part.style(before, () => {
      const looks = spans.map(({ attributes }) => {
        const name = attributes['text:style-name'];
        return this.automatic.get(name) ?? { key: name ?? '', position: undefined };
      });
      return {
        key: looks.flatMap(({ key }) => key || []).join(' '),
        position: looks.findLast(({ position }) => position)?.position,
        names: spans.flatMap(({ attributes }) => attributes['text:style-name'] ?? []).reverse(),
        write: (text) => before + writeText(text) + after,
      };
    });
  }
}
