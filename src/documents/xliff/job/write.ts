/** A job: the segments of a document and their translations, as XLIFF 1.2, which every CAT tool reads. */
import { VERSION } from '../../../base/version.ts';
import { describeFlag } from '../../../check/summary.ts';
import { type Code, type Inline, isCode, pairTags } from '../../../text/frame/inline.ts';
import { languageTag, needsTranslation, type Segment, type SegmentTranslation } from '../../document.ts';
import { withAttributes } from '../../xml/elements.ts';
import { escapeXml } from '../../xml/tree.ts';
import { alternatives, ORIGIN, provenanceOf, STATES } from '../origins.ts';
import { fingerprintOf, show } from './shown.ts';

export interface JobOptions {
  /** The name of the document's file, without its folder, and its format. */
  name: string;
  format: string;
  from: string;
  to: string;
}

/** Marks a unit whose source had nothing to translate. */
export const COPIED = 'copied';
/** Longer markup would tell a translator nothing. */
const MOST_SHOWN = 80;

const tag = (name: string, attributes: Record<string, string>, end = '>'): string =>
  withAttributes(`<${name}${end}`, attributes);

/** A pair of codes is a `g`, and any other an `x`. `idOf` is given what tells the code or the pair from unlike ones. */
function writeContent(inlines: Inline[], idOf: (likeness: string) => number): string {
  const partners = pairTags(inlines.filter(isCode));
  const describe = (code?: Code): unknown => [code?.role, code?.name, code?.markup];
  const write = (code: Code): string => {
    const partner = partners.get(code);
    if (partner && code.role === 'close') return '</g>';
    const id = String(idOf(JSON.stringify([code, partner].map(describe))));
    if (partner) return tag('g', { id });
    const markup = code.markup.replace(/\s+/g, ' ').trim();
    const hint = markup.length > 0 && markup.length <= MOST_SHOWN && !code.literal;
    return tag(
      'x',
      { id, ...(code.role === 'wall' && { ctype: 'lb' }), ...(hint && { 'equiv-text': markup }) },
      '/>',
    );
  };
  return inlines.map((inline) => (isCode(inline) ? write(inline) : escapeXml(inline))).join('');
}

/** A translation's codes are copies, so each takes the id of the next of the source's that is like it. */
function writeSides(segment: Segment, translation: Inline[] = []): [source: string, target: string] {
  const ids = new Map<string, number[]>();
  let count = 0;
  const source = writeContent(show(segment, segment.source), (likeness) => {
    if (!ids.has(likeness)) ids.set(likeness, []);
    ids.get(likeness)?.push(++count);
    return count;
  });
  for (const list of ids.values()) list.reverse();
  return [
    source,
    writeContent(show(segment, translation), (likeness) => ids.get(likeness)?.pop() ?? ++count),
  ];
}

function writeContexts({ line, place, sense, key }: Segment): string {
  const context = (type: string, text: string): string =>
    `${tag('context', { 'context-type': type })}${escapeXml(text)}</context>`;
  const where = place ? context('sourcefile', place) : context('linenumber', String(line));
  const meaning = sense && sense !== key ? context('x-sense', sense) : '';
  return `<context-group purpose="location">${where}${meaning}</context-group>`;
}

function writeUnit(segment: Segment, id: number, translation: SegmentTranslation | undefined): string {
  const [source, content] = writeSides(segment, translation?.inlines);
  const children = [`<source>${source}</source>`];
  if (translation) {
    const provenance = provenanceOf(translation);
    children.push(
      `${tag('target', STATES[provenance.maker])}${content}</target>`,
      ...(translation.flags ?? []).map(
        (flag) => `<note from="${ORIGIN}">${escapeXml(describeFlag(flag))}</note>`,
      ),
      ...alternatives({ ...provenance, content }),
    );
  }
  children.push(writeContexts(segment));
  const start = tag('trans-unit', {
    id: String(id),
    ...(segment.key && { resname: segment.key }),
    ...(translation?.copied && { extradata: COPIED }),
    'xml:space': 'preserve',
  });
  return `      ${start}\n${children.map((child) => `        ${child}\n`).join('')}      </trans-unit>\n`;
}

/**
 * `segments` are all of a document's, and `translations` go by position. A segment that the file locks is left out,
 * and so is one that it has translated already, unless it is given another translation.
 */
export function writeJob(
  segments: readonly Segment[],
  translations: readonly (SegmentTranslation | undefined)[],
  { name, format, from, to }: JobOptions,
): string {
  const units = segments.map((segment, at) =>
    needsTranslation(segment) || (translations[at] && !segment.locked)
      ? writeUnit(segment, at + 1, translations[at])
      : '',
  );
  const file = tag('file', {
    original: name,
    'source-language': languageTag(from),
    'target-language': languageTag(to),
    datatype: `x-${format}`,
    'build-num': fingerprintOf(segments),
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>\n',
    '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n',
    `  ${file}\n`,
    `    <header><tool tool-id="${ORIGIN}" tool-name="${ORIGIN}" tool-version="${VERSION}"/></header>\n`,
    `    <body>\n${units.join('')}    </body>\n  </file>\n</xliff>\n`,
  ].join('');
}
