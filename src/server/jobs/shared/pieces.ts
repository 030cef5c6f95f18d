/** The text of a row, as it is edited, sent and stored. The page uses this too, so it needs nothing of Node's. */
import { oneLine } from '../../../base/lines.ts';
import { dropAccelerator } from '../../../text/frame/accelerators.ts';
import {
  type Code,
  type Inline,
  isCode,
  joinText,
  pairTags,
  writeInlines,
} from '../../../text/frame/inline.ts';
import type { Range } from '../../../text/tokens/token.ts';
import type { Segment } from '../../../documents/document.ts';
import { faultOf } from '../../../documents/xliff/job/fit.ts';
import type { Pair } from '../../../memory/memory.ts';

/** Text, or the place of a tag in its row's `tags`. No string is empty, and none follows another. */
export type Piece = string | number;

/** A segment of a job. It never changes. */
export interface Row extends Omit<Segment, 'source' | 'target'> {
  /** The place of its file in the job. */
  file: number;
  source: Piece[];
  /** The translation that a bilingual file already holds. */
  given?: Piece[];
  /** The document's codes, and the placeholders in its text, which are `literal`. */
  tags: Code[];
  /** The first row that has the same source in the same sense. */
  first: number;
  words: number;
}

/** The format of plain text, which has a row for each line that is not blank. */
export const LINES = 'text';

export const isTag = (piece: Piece): piece is number => typeof piece === 'number';

export const joinPieces = (...lists: (readonly Piece[])[]): Piece[] => joinText(lists.flat());

export const samePieces = (a: readonly Piece[], b: readonly Piece[]): boolean =>
  a.length === b.length && a.every((piece, at) => piece === b[at]);

/** With one character for each tag, which is how offsets into pieces count. */
export const flatText = (pieces: readonly Piece[]): string =>
  pieces.map((piece) => (isTag(piece) ? '\ufffc' : piece)).join('');

export function slicePieces(pieces: readonly Piece[], start: number, end = Infinity): Piece[] {
  let next = 0;
  return pieces.flatMap((piece): Piece[] => {
    const at = next;
    next += isTag(piece) ? 1 : piece.length;
    if (next <= start || at >= end || start >= end) return [];
    return [isTag(piece) ? piece : piece.slice(Math.max(0, start - at), end - at)];
  });
}

export const splicePieces = (pieces: readonly Piece[], [start, end]: Range, put: readonly Piece[]): Piece[] =>
  joinPieces(slicePieces(pieces, 0, start), put, slicePieces(pieces, end));

/** As the row's format takes it: placeholders are text again. */
export const toInlines = (pieces: readonly Piece[], tags: readonly Code[]): Inline[] =>
  joinText(
    pieces.map((piece) => (!isTag(piece) ? piece : tags[piece].literal ? tags[piece].markup : tags[piece])),
  );

/** Codes and placeholders are known by their markup. Of tags that look alike, the first that is not `used` is taken. */
export function toPieces(
  inlines: readonly Inline[],
  tags: readonly Code[],
  used: readonly Piece[] = [],
): Piece[] {
  if (tags.length === 0) return joinText(inlines.filter((inline) => typeof inline === 'string'));
  const taken = new Set(used);
  const take = ({ markup, role, literal }: Code): Piece => {
    const isAlike = (tag: Code): boolean =>
      tag.markup === markup && tag.role === role && !tag.literal === !literal;
    const free = tags.findIndex((tag, at) => isAlike(tag) && !taken.has(at));
    const at = free < 0 ? tags.findLastIndex(isAlike) : free;
    taken.add(at);
    return at < 0 ? '' : at;
  };
  // All links end alike, so the end of a pair is known by its start.
  const [ownPartners, partners] = [inlines.filter(isCode), [...tags]].map(pairTags);
  const ends = new Map<Code | undefined, Code | undefined>();
  const takeCode = (code: Code): Piece => {
    const end = ends.get(code);
    const at = end ? tags.indexOf(end) : take(code);
    taken.add(at);
    if (isTag(at) && code.role === 'open') ends.set(ownPartners.get(code), partners.get(tags[at]));
    return at;
  };
  const literals = [...new Set(tags.flatMap(({ markup, literal }) => (literal ? markup : [])))];
  const pattern = new RegExp(
    `(${literals
      .sort((a, b) => b.length - a.length)
      .map(escapePattern)
      .join('|')})`,
  );
  return joinText(
    joinText(inlines).flatMap((inline) => {
      if (isCode(inline)) return takeCode(inline);
      if (literals.length === 0) return inline;
      return inline
        .split(pattern)
        .map((part, at) => (at % 2 ? take({ markup: part, role: 'word', literal: true }) : part));
    }),
  );
}

export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Without the document's codes. One that parts two words leaves a space. */
export function plainText(pieces: readonly Piece[], tags: readonly Code[]): string {
  const parts = toInlines(pieces, tags);
  let text = '';
  let isParted = false;
  for (const part of parts) {
    if (isCode(part)) {
      isParted ||= part.role === 'wall' || part.role === 'word';
      continue;
    }
    text += isParted && /\S$/.test(text) && /^[\p{L}\p{N}]/u.test(part) ? ` ${part}` : part;
    isParted = false;
  }
  return text;
}

/** The words alone, as a model reads and learns them. */
export function wording(pieces: readonly Piece[], { tags, syntax: { accelerator } }: Row): string {
  const text = [plainText(pieces, tags)];
  return writeInlines(accelerator ? dropAccelerator(text, accelerator) : text);
}

/** What confirming `target` teaches, if anything. */
export function lessonOf(row: Row, target: readonly Piece[]): Pair | undefined {
  const [source, text] = [row.source, target].map((side) => oneLine(wording(side, row)));
  return /\p{L}/u.test(source) && text ? { source, target: text } : undefined;
}

/** What a user calls each tag: a placeholder by its text, and a code by a number that a pair shares. */
export function tagLabels(tags: readonly Code[]): string[] {
  const partners = pairTags(tags.filter(({ literal }) => !literal));
  const numbers = new Map<Code | undefined, number>();
  let count = 0;
  return tags.map((tag) => {
    if (tag.literal) return tag.markup;
    numbers.set(tag, numbers.get(partners.get(tag)) ?? ++count);
    return String(numbers.get(tag));
  });
}

/** What would damage the document, if `target` were written into it. Placeholders are left to the checker. */
export function tagFault({ source, given = [], tags }: Row, target: readonly Piece[]): string | undefined {
  if (given.length > 0 && samePieces(given, target)) return undefined;
  const codesIn = (pieces: readonly Piece[]): number[] =>
    pieces.filter(isTag).filter((at) => !tags[at].literal);
  const [wanted, found] = [new Set(codesIn(source)), codesIn(target)];
  // Codes that only the file's own translation has stay together, or go together.
  if (found.some((at) => !wanted.has(at))) for (const at of codesIn(given)) wanted.add(at);
  const labels = tagLabels(tags);
  return faultOf(
    new Map(Array.from(wanted, (at) => [tags[at], labels[at]])),
    found.map((at) => tags[at]),
  );
}
