import type { Lattice } from '../lattice/lattice.ts';
import type { SourceToken } from './glossary.ts';
import type { TargetIds } from './target-ids.ts';

/** What is searched at once. */
export interface Piece {
  lattice: Lattice;
  /** The token of each arc. */
  tokens: SourceToken[];
  ids: TargetIds;
}
