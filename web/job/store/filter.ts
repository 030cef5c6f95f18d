/** Finding the work. */
import { escapePattern, isTag, joinPieces, type Piece } from '../../../src/server/jobs/shared/pieces.ts';
import type { Shown } from './sheet.ts';

/** A translation with less confidence is worth a closer look. */
export const LOW_CONFIDENCE = 0.6;

export const isDone = ({ state, origin }: Shown): boolean =>
  state === 'confirmed' || state === 'locked' || origin === 'finished';

export const KINDS = {
  'All rows': () => true,
  'Not confirmed': (shown) => !isDone(shown),
  Machine: ({ state }) => state === 'machine' || state === 'waiting',
  Matches: ({ state }) => state === 'match',
  Drafts: ({ state }) => state === 'draft',
  Confirmed: ({ state }) => state === 'confirmed',
  Flagged: ({ flags, rivals }) => flags.length + rivals.length > 0,
  'Low confidence': ({ proposal }) => (proposal?.confidence ?? 1) < LOW_CONFIDENCE,
} satisfies Record<string, (shown: Shown) => boolean>;

export interface Filter {
  kind: keyof typeof KINDS;
  query: string;
  matchCase: boolean;
}

export const NO_FILTER: Filter = { kind: 'All rows', query: '', matchCase: false };

export const patternOf = ({ query, matchCase }: Filter): RegExp | undefined =>
  query ? new RegExp(escapePattern(query), matchCase ? 'gu' : 'giu') : undefined;

/** Only in the text, and never in a tag. */
export const replaceIn = (pieces: readonly Piece[], pattern: RegExp, text: string): Piece[] =>
  joinPieces(pieces.map((piece) => (isTag(piece) ? piece : piece.replace(pattern, () => text))));
