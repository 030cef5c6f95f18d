/** How likely each word is to be right. docs/terms.md says how the constants were chosen. */
import type { Forest } from '../../forest/forest.ts';
import { expectedWords } from '../../forest/posteriors.ts';
import { ORIGINS } from '../../text/origins.ts';
import type { Draft, DraftWord } from './draft.ts';

/** Turns scores, under weights whose sizes sum to 1, into log odds. */
export const POSTERIOR_SCALE = 2;

/** The forest knows nothing of what training never saw, so a word with no rival may still be a guess. */
function trustIn({ origin, occurrences }: DraftWord): number {
  return ORIGINS[origin].trust ?? (occurrences + 2) / (occurrences + 4);
}

/** A word's confidence is how often the forest expects it, shared among its uses. What was forced stays sure. */
export function assess(forest: Forest, drafts: readonly Draft[]): void {
  const expected = expectedWords(forest, POSTERIOR_SCALE);
  for (const { words } of drafts) {
    const uses = new Map<number, number>();
    for (const { id } of words) uses.set(id, (uses.get(id) ?? 0) + 1);
    for (const word of words) {
      if (ORIGINS[word.origin].isForced) continue;
      const share = Math.min(1, (expected.get(word.id) ?? 0) / (uses.get(word.id) ?? 1));
      // Pruning has removed most rivals, so the share itself is too sure.
      word.confidence = trustIn(word) * share ** 2;
    }
  }
}
