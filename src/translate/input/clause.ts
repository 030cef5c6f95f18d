import type { Lattice } from '../../lattice/lattice.ts';
import type { SourceToken } from '../../memory/glossary.ts';
import type { TargetIds } from '../../text/target-ids.ts';

/** What is searched at once: a sentence, or a part of one that is too long. */
export interface Clause {
  lattice: Lattice;
  /** The token of each arc. */
  tokens: SourceToken[];
  ids: TargetIds;
}
