/** The n-gram models of the judges, over any kind of symbol. */
import type { Sequences } from '../../base/sequences.ts';
import { estimateKneserNey } from '../../lm/kneser-ney.ts';
import type { NgramModel, NgramModelFields } from '../../lm/ngram-model.ts';
import type { CandidateList } from '../candidate-list.ts';

/** A judge's model keeps the quarter of its n-grams that say most, unless it is small already. */
export const learnSequences = (text: Sequences, order: number): NgramModelFields =>
  estimateKneserNey(text, order, { cut: { share: 0.25, least: 100_000 }, rounded: true }).model;

/** Sequences in a trie, each ended by `SENTENCE_END`, and the node at which each ends. */
export type Prefixes = Pick<CandidateList, 'prefixes' | 'leaf'>;

/** Each sequence's log probability. A prefix is scored once, however many begin with it. */
export function scoreSequences(
  model: NgramModel,
  { prefixes, leaf }: Prefixes,
  symbolOf = (item: number): number => item,
): Float64Array {
  // Both are indexed by prefix plus one, so that the empty prefix comes first.
  const states = new Int32Array(prefixes.size + 1);
  const scores = new Float64Array(prefixes.size + 1);
  states[0] = model.startState;
  for (let node = 0; node < prefixes.size; node++) {
    const parent = prefixes.firsts[node] + 1;
    scores[node + 1] = scores[parent] + model.score(states[parent], symbolOf(prefixes.seconds[node]));
    states[node + 1] = model.state;
  }
  return new Float64Array(leaf.length).map((_, at) => scores[leaf.items[at] + 1]);
}
