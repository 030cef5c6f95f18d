/** The words of a segment, as a corpus should have them. */
import { decodeHTML } from 'entities';
import { oneLine } from '../../base/lines.ts';
import { UNSPACED } from '../../text/characters.ts';
import { dropAccelerator } from '../../text/frame/accelerators.ts';
import { type Code, type Inline, isCode } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';
import { closeGaps, GAP } from '../xml/inline-text.ts';
import type { Passage } from './pairing.ts';

/** A line break that is no space, since these scripts have none. */
const WRAP = new RegExp(
  String.raw`(?<=${UNSPACED}|[、。，！？])[ \t]{0,9}\r?\n[ \t]{0,99}(?=${UNSPACED})`,
  'gv',
);

/** A placeholder or a span of code reads as a word. Formatting, notes and pictures are dropped. */
function textOfCode({ role, markup }: Code): string {
  if (role === 'wall') return ' ';
  if (role === 'unknown' || (role === 'word' && /^(?:!\[|\\)/.test(markup))) return GAP;
  if (role !== 'word') return '';
  return markup.startsWith('<') ? decodeHTML(markup.replace(/<[^<>]*>/g, '')) || GAP : markup;
}

const withGaps = (inlines: Inline[]): string =>
  inlines.map((inline) => (isCode(inline) ? textOfCode(inline) : inline)).join('');

export const proseOf = (inlines: Inline[]): string => closeGaps(withGaps(inlines).replace(WRAP, ''));

export const passageOf = ({ source, line }: Segment): Passage => ({ text: proseOf(source), line });

/**
 * A program's message keeps its line breaks, and the placeholders that stand for tags or part its forms.
 * It loses the mark of its shortcut.
 */
export function messageOf({ source, line, syntax: { accelerator } }: Segment): Passage & { laidOut: string } {
  const inlines = (accelerator ? dropAccelerator(source, accelerator) : source).map((inline) =>
    isCode(inline) && !inline.markup.startsWith('<') ? inline.markup : inline,
  );
  const parts = withGaps(inlines).split(/([ \t\r\n]+)/);
  const laidOut = parts
    .map((part, at) => (at % 2 ? part : closeGaps(part)))
    .join('')
    .trim();
  return { text: oneLine(laidOut), line, laidOut };
}

/** A segment cut at its walls, such as line breaks and tabs. */
export function blocksOf({ source, line }: Segment): Passage[] {
  const blocks: Inline[][] = [[]];
  for (const inline of source) {
    if (isCode(inline) && inline.role === 'wall') blocks.push([]);
    else blocks[blocks.length - 1].push(inline);
  }
  return blocks.map((inlines) => ({ text: proseOf(inlines), line })).filter(({ text }) => text);
}
