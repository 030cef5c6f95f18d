/** Which parts of plain text are translated. Line ends, indents and trailing space are layout, and are copied. */
import type { Range } from '../../text/tokens/token.ts';

/** A line without the space at its ends. */
export interface Stretch {
  text: string;
  range: Range;
  /** Counted within the stretch. */
  keep: Range[];
  zones: Range[];
}

/** CR alone ends lines only in text that has no LF, since real corpora hold bare CRs inside sentences. */
const lineEndOf = (text: string): string => (text.includes('\n') ? '\n' : '\r');

/** A line that is known to be one, in a form that nothing cuts again. */
export const asOneLine = (line: string): string => line.replace(/\r+$/, '').replaceAll('\r', ' ');

export const splitLines = (text: string): string[] => text.split(lineEndOf(text)).map(asOneLine);

/** The lines that are not blank. Space or a line end inside a range of `keep` belongs to its stretch. */
export function stretchesOf(
  text: string,
  { keep, zones }: Record<'keep' | 'zones', readonly Range[]>,
): Stretch[] {
  const units = keep.length > 0 ? text.split('') : undefined;
  for (const range of keep) units?.fill('x', ...range);
  const masked = units?.join('') ?? text;
  const stretches: Stretch[] = [];
  let lineStart = 0;
  for (const line of masked.split(lineEndOf(text))) {
    const start = lineStart + line.length - line.trimStart().length;
    const end = lineStart + line.trimEnd().length;
    lineStart += line.length + 1;
    if (start >= end) continue;
    const inside = (ranges: readonly Range[]): Range[] =>
      ranges
        .filter(([from, to]) => from >= start && to <= end)
        .map(([from, to]) => [from - start, to - start]);
    stretches.push({
      text: text.slice(start, end),
      range: [start, end],
      keep: inside(keep),
      zones: inside(zones),
    });
  }
  return stretches;
}
