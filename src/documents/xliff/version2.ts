/** XLIFF 2. The confidence and the near matches go in the translation candidates module. */
import { inlineText } from '../xml/inline-text.ts';
import { childrenNamed, escapeXml, isElement, type XmlElement } from '../xml/tree.ts';
import { type Edit, insertion } from '../text-format.ts';
import { indentOf, setAttributes, setContent, withAttributes } from '../xml/elements.ts';
import { writeNotes2 } from './notes.ts';
import { type Maker, ORIGIN, originOf } from './origins.ts';
import { isEmpty, isUnwritten, newTarget, tagLike, type Translated, type Unit } from './segment.ts';

const MATCHES = 'urn:oasis:names:tc:xliff:matches:2.0';

/** "translated" is the state before "reviewed". */
const STATES: Record<Maker, Record<string, string>> = {
  machine: { state: 'translated', subState: `${ORIGIN}:needs-review` },
  memory: { state: 'translated', subState: `${ORIGIN}:needs-review-exact-match` },
  source: { state: 'translated', subState: `${ORIGIN}:needs-review` },
  person: { state: 'reviewed', subState: `${ORIGIN}:approved` },
};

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

  const side = (name: string, words: string): string =>
    `<${tagLike(unit, name)}>${words}</${tagLike(unit, name)}>`;
  // Without tags, which would need their own copy of the original data.
  const addMatch = (attributes: Record<string, string>, source: string, target: string): void => {
    matches += withAttributes(`<${matchTag}>`, attributes);
    matches += `${side('source', escapeXml(source))}${side('target', target)}</${matchTag}>`;
  };

  const edits = done.flatMap(({ segment, source, target, content, plain, maker, percent, matches: near }) => {
    const attributes = { ...STATES[maker] };
    if (!segment.attributes.id && (percent ?? near.length > 0)) attributes.id = newId();
    const ref = `#${segment.attributes.id ?? attributes.id}`;
    if (percent)
      addMatch({ ref, type: 'mt', origin: ORIGIN, matchQuality: percent }, inlineText(source), plain);
    for (const match of near) {
      const described = { ref, type: 'tm', origin: originOf(match), similarity: String(match.similarity) };
      addMatch(described, match.source, escapeXml(match.target));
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
