/** XLIFF 2. The confidence goes in the translation candidates module. */
import { inlineText } from './inline-text.ts';
import { childrenNamed, escapeXml, isElement, type XmlElement } from './tree.ts';
import { type Edit, insertion } from '../text-format.ts';
import { indentOf, setAttributes, setContent, withAttributes } from './elements.ts';
import { writeNotes2 } from './xliff-notes.ts';
import {
  isEmpty,
  isUnwritten,
  newTarget,
  ORIGIN,
  tagLike,
  type Translated,
  type Unit,
} from './xliff-segment.ts';

const MATCHES = 'urn:oasis:names:tc:xliff:matches:2.0';

const idsIn = (element: XmlElement): (string | undefined)[] => [
  element.attributes.id,
  ...element.children.filter(isElement).flatMap(idsIn),
];

interface Done extends Translated {
  segment: XmlElement;
  source: XmlElement;
  target?: XmlElement;
}

function writeUnit(unit: XmlElement, text: string, done: Done[]): Edit[] {
  const [list] = childrenNamed(unit, 'matches');
  const matchTag = list ? tagLike(list, 'match') : 'mtc:match';
  const ids = new Set(idsIn(unit));
  let serial = 0;
  const newId = (): string => {
    do serial++;
    while (ids.has(`s${serial}`));
    return `s${serial}`;
  };
  let matches = '';

  const edits = done.flatMap(({ segment, source, target, content, plain, percent }) => {
    // "translated" is the state before "reviewed".
    const attributes: Record<string, string> = { state: 'translated', subState: `${ORIGIN}:needs-review` };
    if (percent) {
      const id = segment.attributes.id ?? (attributes.id = newId());
      const side = (name: string, words: string): string =>
        `<${tagLike(unit, name)}>${words}</${tagLike(unit, name)}>`;
      matches += withAttributes(`<${matchTag}>`, {
        ref: `#${id}`,
        type: 'mt',
        origin: ORIGIN,
        matchQuality: percent,
      });
      // Without tags, which would need their own copy of the original data.
      matches += `${side('source', escapeXml(inlineText(source)))}${side('target', plain)}</${matchTag}>`;
    }
    return [
      setAttributes(text, segment, attributes),
      target ? setContent(text, target, content) : newTarget(text, source, content),
    ];
  });

  if (!matches) return edits;
  const [first] = unit.children.filter(isElement);
  const added = list
    ? insertion(list.contentEnd, matches)
    : insertion(
        first.start,
        `<mtc:matches xmlns:mtc="${MATCHES}">${matches}</mtc:matches>${indentOf(text, first)}`,
      );
  return [added, ...edits];
}

export function readUnit(unit: XmlElement, text: string): Unit {
  const found = childrenNamed(unit, 'segment').flatMap((segment) => {
    const [source, target] = ['source', 'target'].map((name) => childrenNamed(segment, name).at(0));
    return source && !isEmpty(source) ? { segment, source, target } : [];
  });
  return {
    segments: found.map(({ segment, source, target }) => ({
      source,
      target: isUnwritten(text, source, target, segment.attributes.state === 'initial') ? undefined : target,
    })),
    write(translated) {
      const done = found.flatMap((elements) => {
        const translation = translated(elements.source);
        return translation ? { ...elements, ...translation } : [];
      });
      if (done.length === 0) return [];
      const messages = done.flatMap(({ notes }) => notes);
      const isWhole = done.length === found.length;
      return [...writeUnit(unit, text, done), ...writeNotes2(text, unit, { messages, isWhole })];
    },
  };
}
