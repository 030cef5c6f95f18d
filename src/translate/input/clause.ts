import type { Lattice, Offer } from '../../lattice/lattice.ts';
import type { SourceToken } from '../../memory/glossary.ts';
import { isNew, type TargetIds } from '../../text/target-ids.ts';
import type { Token } from '../../text/tokens/token.ts';
import type { Compounds } from '../../text/word-parts/compounds.ts';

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
  /** Whether the target has stems and affixes. */
  hasWordParts: boolean;
  /** For a target that writes its nouns with a capital, and joins them. */
  compounds?: Compounds;
  /** Whether a translation has a term that is forbidden here, if any is. */
  forbids?: (text: string) => boolean;
}

/** The search bars the numbers that training saw. An offer may hold others, which the input must have too. */
export function offersNewNumber({ lattice, ids }: Clause, { words }: Offer): boolean {
  const isOwed = (word: number): boolean =>
    lattice.licensed.includes(word) ||
    lattice.demands.some(({ forms }) => forms.some((form) => form.includes(word)));
  return words.some((word) => isNew(word) && /^[-−]?\p{Nd}/u.test(ids.text(word)) && !isOwed(word));
}
