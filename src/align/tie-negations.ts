/**
 * A rare word may hold a negation that its translation spells out: "vietato" is "not allowed". An aligner links it to
 * "allowed" alone, and the rule would say the opposite. Tied to the negation too, it gives the whole or nothing.
 */
import { range } from '../base/lists.ts';
import { countWords, sequenceAt, sequenceCount, SequenceList, type Sequences } from '../base/sequences.ts';
import { link } from './links.ts';

/** The aligner learns a commoner word's negation by itself. */
const MOST_USES = 10;

/** The places of a sentence's negations. */
export type NegationFinder = (side: 'source' | 'target', words: Int32Array) => number[];

/** By pair, links from a negation that only the target has to the words that most likely hold it. */
export function findTies(
  source: Sequences,
  target: Sequences,
  negationsIn: NegationFinder,
): Map<number, number[]> {
  const unfolding = range(sequenceCount(source)).filter(
    (pair) =>
      negationsIn('target', sequenceAt(target, pair)).length > 0 &&
      negationsIn('source', sequenceAt(source, pair)).length === 0,
  );
  const uses = countWords(source.items);
  const negated = new Int32Array(uses.length);
  for (const pair of unfolding) for (const word of sequenceAt(source, pair)) negated[word]++;
  const leadOf = (word: number): number => (uses[word] > MOST_USES ? 0 : 2 * negated[word] - uses[word]);
  return new Map(
    unfolding.map((pair) => {
      const leads = Array.from(sequenceAt(source, pair), leadOf);
      const most = Math.max(1, ...leads);
      const [negation] = negationsIn('target', sequenceAt(target, pair));
      return [pair, leads.flatMap((lead, place) => (lead === most ? link(place, negation) : []))];
    }),
  );
}

export function withTies(links: Sequences, ties: ReadonlyMap<number, number[]>): Sequences {
  const tied = new SequenceList();
  for (let pair = 0; pair < sequenceCount(links); pair++) {
    const [own, more] = [sequenceAt(links, pair), ties.get(pair)];
    tied.add(more ? Int32Array.from(new Set([...own, ...more])).sort() : own);
  }
  return tied.view();
}
