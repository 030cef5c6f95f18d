/** What SubRip and WebVTT share: a line of times, then the text of the cue. */
import { type Inline, isCode, cutCodes, writeInlines } from '../../translate/markup/inline.ts';
import { SUBTITLE } from '../../translate/markup/layout.ts';
import { applyEdits, type Job } from './document.ts';

export interface CueSyntax {
  /** The length of the cue's text, given all that follows its times up to the next ones. */
  lengthOf(rest: string): number;
  read(cue: string): Inline[];
  escape(text: string): string;
}

export const TIMES = /^[ \t]*-?\d+[:.,][\d:.,]{1,20}[ \t]{0,9}-->.*/gm;

/** Lines that are styled one by one, `<i>…</i>` and `<i>…</i>`, stay apart. */
function wallStyledLines(inlines: Inline[]): Inline[] {
  const isTag = (inline: Inline | undefined, role: string): boolean =>
    !!inline && isCode(inline) && inline.role === role;
  return inlines.flatMap((inline, at) => {
    const between =
      !isCode(inline) && !inline.trim() && isTag(inlines[at - 1], 'close') && isTag(inlines[at + 1], 'open');
    return between ? cutCodes(inline, /[\r\n]+/g, (markup) => ({ role: 'wall', markup })) : [inline];
  });
}

export function translateCues(text: string, job: Job, { lengthOf, read, escape }: CueSyntax): string {
  const times = [...text.matchAll(TIMES)];
  const edits = times.flatMap(({ 0: line, index }, at) => {
    const start = index + line.length;
    const end = start + lengthOf(text.slice(start, times[at + 1]?.index));
    const { inlines, confidence } = job.translate(wallStyledLines(read(text.slice(start, end))), {
      layout: SUBTITLE,
    });
    return confidence === undefined ? [] : { start, end, text: writeInlines(inlines, escape) };
  });
  return applyEdits(text, edits);
}
