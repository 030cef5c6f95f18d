import type { SentenceAlignment } from '../../align/sentences/index.ts';
import { leaveOut, type Pairing, pairOf, type Passage, SIDES } from './pairing.ts';
import type { PlacedSentence } from './sentences.ts';

export type SentenceSides = readonly [PlacedSentence[], PlacedSentence[]];

function joined(sentences: PlacedSentence[]): Passage {
  const text = sentences.map((one) => (one.clings ? one.text : `${one.text} `)).join('');
  return { text: text.trimEnd(), line: sentences[0].line };
}

/** The pairs of an alignment, as far as both their sides are `wanted`, and the wanted sentences that are in none. */
export function pairBySentence(
  sides: SentenceSides,
  { groups, unmatched }: SentenceAlignment,
  wanted: (sentence: PlacedSentence) => boolean = () => true,
): Pairing {
  const runs = groups
    .map(({ sourceStart, sourceEnd, targetStart, targetEnd, probability }) => ({
      sources: sides[0].slice(sourceStart, sourceEnd),
      targets: sides[1].slice(targetStart, targetEnd),
      probability,
    }))
    .filter(({ sources, targets }) => sources.every(wanted) && targets.every(wanted));
  const paired = new Set(runs.flatMap(({ sources, targets }) => [...sources, ...targets]));
  return {
    by: 'sentence',
    pairs: runs.map(({ sources, targets, probability }) =>
      pairOf(joined(sources), joined(targets), Math.min(1, probability)),
    ),
    leftOut: sides.flatMap((sentences, side) => {
      const lacking = new Set(unmatched[side]);
      return sentences.flatMap((one, at) =>
        paired.has(one) || !wanted(one)
          ? []
          : leaveOut([one], SIDES[side], lacking.has(at) ? 'unmatched' : 'doubtful'),
      );
    }),
  };
}
