/** Puts plain text, such as a match or a completion, in terms of a row's tags. */
import {
  escapePattern,
  flatText,
  isTag,
  joinPieces,
  type Piece,
  type Row,
  samePieces,
  slicePieces,
  splicePieces,
  toPieces,
  wording,
} from '../../../src/server/jobs/shared/pieces.ts';
import { putAccelerator } from '../../../src/text/frame/accelerators.ts';
import type { Range } from '../../../src/text/tokens/token.ts';

const WORDS = new Intl.Segmenter('en', { granularity: 'word' });

/** A whole translation for the row. It gets the source's shortcut, and the codes at its ends if it has no others. */
export function fitToRow(text: string, { source, tags, syntax: { accelerator } }: Row): Piece[] {
  const isWords = (piece: Piece): boolean => !isTag(piece) || !!tags[piece].literal;
  const [first, last] = [source.findIndex(isWords), source.findLastIndex(isWords)];
  const pieces = toPieces(accelerator ? putAccelerator([text], accelerator) : [text], tags);
  const isWrapped = first >= 0 && source.slice(first, last).every(isWords);
  return isWrapped ? joinPieces(source.slice(0, first), pieces, source.slice(last + 1)) : pieces;
}

/** What follows `typed` in a translation that begins with it. */
export function restOf(whole: readonly Piece[], typed: readonly Piece[]): Piece[] | undefined {
  const { length } = flatText(typed);
  return samePieces(slicePieces(whole, 0, length), typed) ? slicePieces(whole, length) : undefined;
}

/** The same for the words of a translation. */
export function restOfText(whole: string, typed: readonly Piece[], row: Row): Piece[] | undefined {
  const prefix = wording(typed, row);
  return whole.startsWith(prefix) ? toPieces([whole.slice(prefix.length)], row.tags, typed) : undefined;
}

/** Up to the end of the first word or tag, also in scripts without spaces. */
export function firstWord(pieces: readonly Piece[]): Piece[] {
  for (const { segment, index } of WORDS.segment(flatText(pieces))) {
    if (segment.trim()) return slicePieces(pieces, 0, index + segment.length);
  }
  return [...pieces];
}

/** The first of the source's tags that the target lacks. */
export const nextTag = ({ source }: Row, target: readonly Piece[]): number | undefined =>
  source.filter(isTag).find((tag) => !target.includes(tag));

function placesOf(words: string, text: string): number[] {
  const pattern = new RegExp(`(?<!\\p{LC}(?=\\p{LC}))${escapePattern(words)}(?!(?<=\\p{LC})\\p{LC})`, 'gu');
  return Array.from(text.matchAll(pattern), ({ index }) => index);
}

/** Replaces in `target` what lies at `range` of the model's `text`, if it is plain where that is. */
export function replacePhrase(
  target: readonly Piece[],
  text: string,
  range: Range,
  put: readonly Piece[],
): Piece[] | undefined {
  const words = text.slice(...range);
  const [theirs, own] = [placesOf(words, text), placesOf(words, flatText(target))];
  const start = words && own.length === theirs.length ? own[theirs.indexOf(range[0])] : undefined;
  return start === undefined ? undefined : splicePieces(target, [start, start + words.length], put);
}
