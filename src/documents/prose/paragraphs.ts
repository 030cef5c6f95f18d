/** Plain text whose paragraphs are wrapped by hand, with blank lines between them. */
import { writeInlines } from '../../text/frame/inline.ts';
import { PARAGRAPH } from '../../text/frame/layout.ts';
import type { Job } from '../document.ts';

export function translate(text: string, job: Job): string {
  // The separators, which are split out too, hold nothing to translate.
  return text
    .split(/(\n[ \t\r]*\n)/)
    .map((paragraph) => writeInlines(job.translate([paragraph], { layout: PARAGRAPH }).inlines))
    .join('');
}
