/** What a corpus shows of the words that a translation owes. */
import { nest, pack } from '../../base/packed.ts';
import { learnNegation } from './learn-negation.ts';
import { findNames } from './names.ts';
import type { NegationCues } from './negation.ts';
import { Partners, settle } from './partners.ts';
import { learnUsage, type MatchedSentence } from './usage.ts';
import { type Bilingual, type BySide, bySide, lengthOf, type SenseWord } from './words.ts';

export interface MeaningFields {
  /** Nested `UsageFields`. */
  sourceUsage: Uint8Array;
  targetUsage: Uint8Array;
  /** 1 for each target word that is a name. */
  names: Uint8Array;
  negation: BySide<NegationCues>;
  /** A target's characters for each of its source's. */
  lengthRatio: number;
}

function match(partners: Partners, { source, target }: BySide<SenseWord[]>): BySide<MatchedSentence> {
  const places = target.map((word) => settle(partners.among(source, word)));
  const matched = new Set(places.flat());
  return {
    source: { words: source, isAlone: source.map((_, place) => !matched.has(place)) },
    target: { words: target, isAlone: places.map(({ length }) => length === 0) },
  };
}

export function learnMeaning(
  pairs: readonly BySide<SenseWord[]>[],
  bilingual: Bilingual,
  languages: BySide<string>,
): MeaningFields {
  const partners = new Partners(bilingual.lexicon, bilingual.words.target);
  const matched = pairs.map((pair) => match(partners, pair));
  const names = findNames(bilingual);
  const usage = bySide((side) => {
    const sentences = matched.map((pair) => pair[side]);
    return nest(pack(learnUsage(sentences, names[side])));
  });
  const corpus = bySide((side) => pairs.map((pair) => pair[side]));
  return {
    sourceUsage: usage.source,
    targetUsage: usage.target,
    names: names.target,
    negation: learnNegation(corpus, languages),
    lengthRatio: (1 + lengthOf(corpus.target.flat())) / (1 + lengthOf(corpus.source.flat())),
  };
}
