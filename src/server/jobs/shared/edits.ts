/**
 * What users have typed in a row. Adding an edit gives the same result in any order and any number of times, so
 * requests may be repeated, delayed or overtaken. An edit replaces only those that its writer had seen; one made
 * meanwhile in another tab stays beside it. This is a multi-value register (Shapiro et al. 2011).
 */
import type { Piece } from './pieces.ts';

export interface Edit {
  row: number;
  /** Missing if the user has given the row back to the model. */
  target?: Piece[];
  confirmed: boolean;
  /** A page, from its loading to its closing. */
  writer: string;
  /** In milliseconds, and later than any edit that the writer knew in this row. */
  time: number;
  /** By writer, the time of the last edit that this one replaces. */
  seen: Record<string, number>;
}

const covers = (edit: Edit, other: Edit): boolean =>
  (edit.writer === other.writer ? edit.time : (edit.seen[other.writer] ?? 0)) >= other.time;

/** The edits that stand, the latest first. It is the same list if the edit brings nothing new. */
export function withEdit(edits: readonly Edit[], edit: Edit): readonly Edit[] {
  if (edits.some((other) => covers(other, edit))) return edits;
  return [edit, ...edits.filter((other) => !covers(edit, other))].sort(
    (a, b) => b.time - a.time || (a.writer < b.writer ? -1 : 1),
  );
}

/** The `seen` of an edit that replaces these. */
export function seenAfter(replaced: readonly Edit[]): Edit['seen'] {
  const seen: Edit['seen'] = {};
  for (const edit of replaced) {
    for (const [writer, time] of Object.entries({ ...edit.seen, [edit.writer]: edit.time }))
      seen[writer] = Math.max(seen[writer] ?? 0, time);
  }
  return seen;
}
