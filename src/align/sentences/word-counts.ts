/** What is known of words before any sentence is paired. */
import type { Bitext } from './side.ts';

export interface WordCounts {
  /** By side and word: its share of that side's words. */
  shares: Float64Array[];
  /** By word: as how many sightings it counts that both sides have it. */
  sameness: Float64Array;
}

/** A short text says little of how rare its words are. */
const IMAGINED_WORDS = 200;

export function countWords(bitexts: readonly Bitext[], stems: readonly string[]): WordCounts {
  const counts = [0, 1].map((side) => {
    const own = new Float64Array(stems.length);
    for (const bitext of bitexts) for (const word of bitext[side].words.items) own[word]++;
    return own;
  });
  const sameness = Float64Array.from(stems, (stem, word) => {
    const [one, other] = [counts[0][word], counts[1][word]];
    if (one === 0 || other === 0) return 0;
    // Short words are often alike by chance, and so are those that one language has far more of.
    const weight = /^\d/.test(stem) ? 6 : /^\p{L}{1,3}$/u.test(stem) ? 0.5 : 4;
    return (weight * Math.min(one, other)) / Math.max(one, other);
  });
  const shares = counts.map((own) => {
    const total = own.reduce((a, b) => a + b, IMAGINED_WORDS);
    return own.map((count) => count / total);
  });
  return { shares, sameness };
}
