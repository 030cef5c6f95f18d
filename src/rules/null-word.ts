import type { Sequences } from '../base/sequences.ts';
import { forEachLink } from './extraction/aligned-corpus.ts';
import { MAY_BE_DROPPED } from './word-kinds.ts';

/** The model of source words that translate as nothing. */
export interface NullWordFields {
  /** The chance that a translated word brings such a word with it. */
  probability: number;
  /** By source word: its log probability given the null word, or minus infinity if it must be translated. */
  scores: Float32Array;
}

export function estimateNullWord(
  source: Sequences,
  target: Sequences,
  alignment: Sequences,
  kinds: Uint8Array,
): NullWordFields {
  const counts = new Float32Array(kinds.length);
  let unlinked = 0;
  forEachLink(source, target, alignment, (sourceToken, targetToken) => {
    if (targetToken >= 0) return;
    counts[source.items[sourceToken]]++;
    unlinked++;
  });
  return {
    probability: Math.min(0.5, (unlinked + 1) / (source.items.length - unlinked + 2)),
    scores: counts.map((count, word) =>
      count > 0 && kinds[word] & MAY_BE_DROPPED ? Math.log(count / unlinked) : -Infinity,
    ),
  };
}
