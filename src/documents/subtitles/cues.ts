/** What SubRip and WebVTT share: a line of times, then the text of the cue. */
import type { Range } from '../../text/tokens/token.ts';
import { type Inline, isCode, cutRanges } from '../../text/frame/inline.ts';
import { applyEdits, type Extraction, hasLetters, type Merge, replacements } from '../text-format.ts';

export interface CueSyntax {
  /** The length of the cue's text, given all that follows its times up to the next ones. */
  lengthOf(rest: string): number;
  read(cue: string): Inline[];
  escape(text: string): string;
}

export const TIMES = /^[ \t]*-?\d+[:.,][\d:.,]{1,20}[ \t]{0,9}-->.*/gm;

/** Lines that are styled one by one stay apart: a break between tags is a wall, as is one between a tag and a capital. */
function wallStyledLines(inlines: Inline[]): Inline[] {
  const has = (role: string, inline: Inline = ''): boolean => isCode(inline) && inline.role === role;
  const startsCapital = (inline: Inline = ''): boolean => !isCode(inline) && /^\s*\p{Lu}/u.test(inline);
  return inlines.flatMap((text, at) => {
    if (isCode(text)) return text;
    const [afterTag, beforeTag] = [has('close', inlines[at - 1]), has('open', inlines[at + 1])];
    const walls: Range[] = [];
    const [leading] = /^[\r\n]*/.exec(text) ?? [''];
    const trailing = /[\r\n]{1,3}$/.exec(text);
    if (afterTag && leading && leading !== text && startsCapital(text)) walls.push([0, leading.length]);
    if (
      beforeTag &&
      trailing &&
      ((afterTag && !text.trim()) || startsCapital(inlines[at + 2]) || has('open', inlines[at + 2]))
    ) {
      walls.push([trailing.index, text.length]);
    }
    return cutRanges(text, walls, (markup) => ({ role: 'wall', markup }));
  });
}

export function readCues(text: string, { add }: Extraction, { lengthOf, read, escape }: CueSyntax): Merge {
  const times = [...text.matchAll(TIMES)];
  const places = times.flatMap(({ 0: line, index }, at) => {
    const start = index + line.length;
    const end = start + lengthOf(text.slice(start, times[at + 1]?.index));
    const source = wallStyledLines(read(text.slice(start, end)));
    return hasLetters(source)
      ? { start, end, segment: add(start, { source, syntax: { layout: 'subtitle' } }) }
      : [];
  });
  return (translationOf) => applyEdits(text, replacements(places, translationOf, escape));
}
