/** XLIFF 2. The confidence goes in the translation candidates module. */
import { inlineText } from './inline-text.ts';
import { childrenNamed, escapeXml, isElement, type XmlElement } from './tree.ts';
import { type Edit, insertion } from '../document.ts';
import { indentOf, setAttributes, setContent, withAttributes } from './elements.ts';
import { isEmpty, isUnwritten, newTarget, ORIGIN, tagLike, type Xliff } from './xliff-segment.ts';

const MATCHES = 'urn:oasis:names:tc:xliff:matches:2.0';

const idsIn = (element: XmlElement): (string | undefined)[] => [
  element.attributes.id,
  ...element.children.filter(isElement).flatMap(idsIn),
];

export function translateUnit(unit: XmlElement, xliff: Xliff): Edit[] {
  const { text } = xliff;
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

  const edits = childrenNamed(unit, 'segment').flatMap((segment) => {
    const [source, target] = ['source', 'target'].map((name) => childrenNamed(segment, name).at(0));
    if (
      !source ||
      isEmpty(source) ||
      !isUnwritten(text, source, target, segment.attributes.state === 'initial')
    )
      return [];
    const { content, plain, percent } = xliff.translate(source);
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
