/** A segment as a CAT tool is shown it, and the way back from there. */
import { hashText } from '../../../base/hash.ts';
import {
  cutCodes,
  type Inline,
  isCode,
  joinText,
  mapText,
  writeInlines,
} from '../../../text/frame/inline.ts';
import type { Segment } from '../../document.ts';

/** What XML cannot hold travels as a code. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const LINE_END = /\r{0,2}\n|\r/g;

/** Parts the white space at the ends, which CAT tools lose, from the rest. No-break spaces are text. */
function cutEnds(inlines: Inline[]): { before: string; body: Inline[]; after: string } {
  const body = joinText(inlines);
  let [before, after] = ['', ''];
  const first = body.at(0);
  if (typeof first === 'string') {
    [before] = /^[ \t\r\n]*/.exec(first) ?? [''];
    body[0] = first.slice(before.length);
  }
  const last = body.at(-1);
  if (typeof last === 'string') {
    [after] = /(?<![ \t\r\n])[ \t\r\n]*$/.exec(last) ?? [''];
    body[body.length - 1] = last.slice(0, last.length - after.length);
  }
  return { before, body: joinText(body), after };
}

/** The source of a segment, or a translation of it. */
export function show({ syntax }: Segment, inlines: Inline[]): Inline[] {
  return mapText(cutEnds(inlines).body, (text) =>
    cutCodes(
      syntax.layout === 'flowing' ? text.replace(/[ \t\r\n]+/g, ' ') : text.replace(LINE_END, '\n'),
      FORBIDDEN,
      (markup) => ({ role: 'mark', markup, literal: true }),
    ),
  );
}

/** A translation as it was shown, with its source's line ends and the white space round that. */
export function restore({ source }: Segment, shown: Inline[]): Inline[] {
  const { before, after } = cutEnds(source);
  const lineEnd = writeInlines(source).match(LINE_END)?.[0] ?? '\n';
  const body = cutEnds(shown).body.map((inline) =>
    isCode(inline) ? (inline.literal ? inline.markup : inline) : inline.replace(LINE_END, lineEnd),
  );
  return joinText([before, ...body, after]);
}

/** What is left of a text in whatever way a tool spaces it. */
export const essenceOf = (text: string): string => text.normalize().replace(/\s+/g, '');

/** The same for files that have the same segments, whatever their encodings and line ends. */
export function fingerprintOf(segments: readonly Segment[]): string {
  let hashes = [1, 2];
  for (const { source, key = '' } of segments) {
    const text = `${key}\0${essenceOf(writeInlines(source))}\0`;
    hashes = hashes.map((hash) => hashText(text, hash));
  }
  return `tsuji-${hashes.map((hash) => (hash >>> 0).toString(16).padStart(8, '0')).join('')}`;
}
