import { codeProbabilities } from '../base/columns/floats.ts';
import { packInts } from '../base/columns/ints.ts';
import { IntList } from '../base/lists.ts';
import { EMPTY } from '../text/vocabulary.ts';
import type { LexiconFields, StoredLexicon } from './lexicon.ts';

const BITS = 6;

/** Drops the pairs of words that are less likely than `least` in both directions, and rounds the rest. */
export function cutLexicon(lexicon: LexiconFields, least: number): StoredLexicon {
  const { starts, targets, forward, reverse } = lexicon;
  const kept = new IntList();
  const keptStarts = new Int32Array(starts.length);
  for (let source = 0; source + 1 < starts.length; source++) {
    for (let entry = starts[source]; entry < starts[source + 1]; entry++) {
      // The null word's entries are what a word falls back on.
      if (source === EMPTY || targets[entry] === EMPTY || Math.max(forward[entry], reverse[entry]) >= least)
        kept.push(entry);
    }
    keptStarts[source + 1] = kept.length;
  }
  const select = (values: Float32Array): Float32Array =>
    new Float32Array(kept.length).map((_, at) => values[kept.items[at]]);
  return {
    starts: packInts(keptStarts),
    targets: packInts(kept.view().map((entry) => targets[entry])),
    forward: codeProbabilities(select(forward), BITS),
    reverse: codeProbabilities(select(reverse), BITS),
    forwardFloors: codeProbabilities(lexicon.forwardFloors, BITS),
    reverseFloors: codeProbabilities(lexicon.reverseFloors, BITS),
  };
}
