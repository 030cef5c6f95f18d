import { range } from '../base/lists.ts';
import { countWords } from '../base/sequences.ts';

/** The network's own ids: these two, and then words from the commonest down. */
export const BOUNDARY = 0;
export const RARE = 1;

/** By word id. */
export type Ranks = Uint16Array | Int32Array;

/** Words seen once are all `RARE`, which so learns what an unknown word is like. */
export function rankWords(
  text: Int32Array,
  sentences: number,
  most: number,
): { ranks: Ranks; counts: number[] } {
  const seen = countWords(text);
  const common = range(seen.length)
    .filter((word) => seen[word] > 1)
    .sort((a, b) => seen[b] - seen[a] || a - b)
    .slice(0, most);
  const ranks = new Uint16Array(seen.length).fill(RARE);
  common.forEach((word, rank) => (ranks[word] = RARE + 1 + rank));
  const counts = common.map((word) => seen[word]);
  return { ranks, counts: [sentences, counts.reduce((rest, count) => rest - count, text.length), ...counts] };
}

/**
 * Cuts the ranks into runs, and returns where each begins and the last ends; late ones may be empty. Equal
 * sums of the counts' square roots make the expected size of a word's class least (Zweig and Makarychev 2013).
 */
export function classifyRanks(counts: number[], classes: number): Int32Array {
  const starts = new Int32Array(classes + 1).fill(counts.length);
  let left = counts.reduce((total, count) => total + Math.sqrt(count), 0);
  for (let group = 0, rank = 0; group < classes && rank < counts.length; group++) {
    starts[group] = rank;
    const rest = left - left / (classes - group);
    do left -= Math.sqrt(counts[rank++]);
    while (rank < counts.length && left - Math.sqrt(counts[rank]) / 2 > rest);
  }
  return starts;
}
