/** The corpus decides where spaces go, but may neither fuse a placeholder with a word nor make one of signs. */
import { SPACED_LETTER } from '../characters.ts';
import { findPlaceholders } from '../frame/placeholders.ts';
import type { Range, Token } from '../tokens/token.ts';

interface WrittenWord {
  spelling: string;
  copy?: Token;
}

const STARTS_DIRECTIVE = /^[%${<&#]/;
const MAY_HOLD_DIRECTIVE = /[%${<&]/;

/** Whether one of two words is a placeholder that touched no word on that side, and the other is a word. */
export function standsApart(left: WrittenWord, right: WrittenWord, source: string): boolean {
  const isWord = ({ spelling, copy }: WrittenWord, edge: number): boolean =>
    !!copy?.verbatim || SPACED_LETTER.test(spelling.at(edge) ?? '');
  const wasFree = (offset: number): boolean => !SPACED_LETTER.test(source.charAt(offset));
  return (
    (!!left.copy?.verbatim && wasFree(left.copy.end) && isWord(right, 0)) ||
    (!!right.copy?.verbatim && wasFree(right.copy.start - 1) && isWord(left, -1))
  );
}

/** Puts a space into each directive, field or tag that several words make up and the source lacks: `$` and `at`. */
export function partSigns(
  written: { text: string; ranges: Range[] },
  source: string,
): { text: string; ranges: Range[] } {
  let { text, ranges } = written;
  if (!MAY_HOLD_DIRECTIVE.test(text)) return written;
  for (const [start, end] of findPlaceholders(text).reverse()) {
    const placeholder = text.slice(start, end);
    if (!STARTS_DIRECTIVE.test(placeholder) || source.includes(placeholder)) continue;
    const seam = ranges.find(([from]) => start < from && from < end && text[from - 1] !== ' ')?.[0];
    if (seam === undefined) continue;
    text = `${text.slice(0, seam)} ${text.slice(seam)}`;
    ranges = ranges.map(([from, to]) => (from < seam ? [from, to] : [from + 1, to + 1]));
  }
  return { text, ranges };
}
