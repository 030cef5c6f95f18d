/**
 * The plugins can put tags back by themselves. They find the piece of the source that a tag stands before, and put
 * it before the first piece of the translation that is linked to that.
 */
import { range } from '../../../base/lists.ts';
import { escapeXml } from '../../../documents/xml/tree.ts';
import type { Range } from '../../../text/tokens/token.ts';
import type { Translation } from '../../../translate/output/translation.ts';
import { UNSPACED } from '../../../text/characters.ts';

export interface Reply {
  translation: string;
  SegmentedSourceSentence?: string[];
  SegmentedTranslation?: string[];
  SegmentedAlignmentSourceToTarget?: Record<number, number[]>;
  AlignmentString?: string;
}

/** A tag can stand between any two of these. */
const PIECE = new RegExp(String.raw`\s*(?:[[\p{L}\p{M}\p{N}]--${UNSPACED}]+|\S\p{M}*)|\s+`, 'gv');

const spelt = (piece: string): string => piece.replaceAll(' ', '▁');

/** `links` has the target's pieces for each of the source's, and lastly for the source's end. */
export function alignedReply(
  translation: string,
  source: string[],
  target: string[],
  links: number[][],
): Reply {
  const linked = [...links.entries()].filter(([, places]) => places.length > 0);
  const pairs = linked.flatMap(([from, places]) => places.map((to) => `${from}-${to}`));
  return {
    translation,
    SegmentedSourceSentence: source.map(spelt),
    SegmentedTranslation: target.map(spelt),
    SegmentedAlignmentSourceToTarget: Object.fromEntries(linked),
    AlignmentString: pairs.join(' '),
  };
}

function cut(text: string): { pieces: string[]; within: (stretch: Range) => number[] } {
  const pieces = text.match(PIECE) ?? [];
  const pieceAt = pieces.flatMap((piece, at) => Array<number>(piece.length).fill(at));
  return { pieces, within: ([start, end]) => [...new Set(pieceAt.slice(start, end))] };
}

/** memoQ's plugin sends no tags. It compares the pieces with a segment's XML, and joins them into XML. */
export function withWordLinks({ source, text, words }: Translation): Reply {
  const [from, to] = [cut(source), cut(text)];
  const links = range(from.pieces.length).map((): number[] => []);
  for (const { range: inTarget, sourceRanges } of words)
    for (const piece of sourceRanges.flatMap(from.within)) links[piece].push(...to.within(inTarget));
  // A tag at either end stays there. Before a first tag the plugin skips a piece, so it is given an empty one.
  const [first = [], ...rest] = links;
  const all = [[0], ...(links.length > 0 ? [[...new Set([0, ...first])]] : []), ...rest, [to.pieces.length]];
  const escaped = (piece: string): string => escapeXml(piece).replaceAll('&quot;', '"');
  return alignedReply(text, ['', ...from.pieces.map(escaped)], to.pieces.map(escaped), all);
}
