import type { Lattice } from '../../lattice/lattice.ts';
import type { SourceToken } from '../../memory/glossary.ts';
import type { TargetIds } from '../../text/target-ids.ts';
import type { Token } from '../../text/tokens/token.ts';

/** What is searched at once: a sentence, or a part of one that is too long. */
export interface Clause {
  lattice: Lattice;
  /** The token of each arc. */
  tokens: SourceToken[];
  /** By arc: what is written where its demand is met, if that is not the word that meets it. */
  written: (Token | undefined)[];
  ids: TargetIds;
  /** The target's. */
  language: string;
  /** Whether a translation has a term that is forbidden here, if any is. */
  forbids?: (text: string) => boolean;
}
