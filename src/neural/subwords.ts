/** Cuts rare words into pieces that are common enough to learn, by byte-pair encoding (Sennrich et al. 2016). */
import { topIndices } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { sequenceCount, SequenceList, type Sequences, toSequences } from '../base/sequences.ts';

const LETTERS = -1;

/** Pairs that are at least half as common as the commonest, and that no commoner one can overlap. */
function choosePairs(words: Sequences, counts: ArrayLike<number>, least: number): PairIndex {
  const { items, starts } = words;
  const pairs = new PairIndex();
  const seen = new Float64Array(items.length);
  for (let word = 0; word < sequenceCount(words); word++)
    for (let at = starts[word] + 1; at < starts[word + 1]; at++)
      seen[pairs.add(items[at - 1], items[at])] += counts[word];
  const floor = Math.max(least, seen.reduce((most, count) => Math.max(most, count), 0) / 2);
  const [chosen, firsts, seconds] = [new PairIndex(), new Set<number>(), new Set<number>()];
  for (const pair of topIndices(
    seen.subarray(0, pairs.size),
    seen.filter((count) => count >= floor).length,
  )) {
    const [first, second] = [pairs.firsts[pair], pairs.seconds[pair]];
    if (!seconds.has(first) && !firsts.has(second)) chosen.add(first, second);
    firsts.add(first);
    seconds.add(second);
  }
  return chosen;
}

/** Each word's pieces. Any two neighbours that the text has `least` times are joined, and a first piece is unlike any other. */
export function cutWords(words: readonly string[], counts: ArrayLike<number>, least: number): Sequences {
  const pieces = new PairIndex();
  const lettersOf = (word: string): number[] =>
    Array.from(word, (letter, at) => pieces.add(LETTERS - Number(at === 0), letter.codePointAt(0) ?? 0));
  for (let cut = toSequences(words.map(lettersOf)); ;) {
    const chosen = choosePairs(cut, counts, least);
    if (chosen.size === 0) return cut;
    const { items, starts } = cut;
    const joined = new SequenceList();
    for (let word = 0; word < words.length; word++) {
      for (let at = starts[word]; at < starts[word + 1]; at++) {
        const joins = at + 1 < starts[word + 1] && chosen.find(items[at], items[at + 1]) >= 0;
        joined.items.push(joins ? pieces.add(items[at], items[++at]) : items[at]);
      }
      joined.close();
    }
    cut = joined.view();
  }
}
