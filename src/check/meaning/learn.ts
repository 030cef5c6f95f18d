/** What a corpus shows of the words that a translation owes. */
import type { LexiconFields } from '../../align/lexicon.ts';
import { nest, pack } from '../../base/packed.ts';
import { FIRST_WORD } from '../../text/vocabulary.ts';
import { learnNegation } from './learn-negation.ts';
import type { NegationCues } from './negation.ts';
import { Partners } from './partners.ts';
import { learnUsage, type MatchedSentence } from './usage.ts';
import { type BySide, bySide, lengthOf, type SenseWord, type SenseWords } from './words.ts';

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

export interface Bilingual {
  lexicon: LexiconFields;
  words: BySide<SenseWords>;
}

/** German gives every noun a capital, so a name is a word with a capital that translates no ordinary word. */
function findNames({ lexicon, words }: Bilingual): BySide<Uint8Array> {
  const { starts, targets, reverse } = lexicon;
  const names = bySide((side) => new Uint8Array(words[side].vocabulary.size));
  const likeliest = new Float32Array(names.target.length);
  const sourceOf = new Int32Array(names.target.length);
  for (let source = FIRST_WORD; source + 1 < starts.length; source++) {
    for (let entry = starts[source]; entry < starts[source + 1]; entry++) {
      if (reverse[entry] <= likeliest[targets[entry]]) continue;
      likeliest[targets[entry]] = reverse[entry];
      sourceOf[targets[entry]] = source;
    }
  }
  sourceOf.forEach((source, target) => {
    const [from, to] = [words.source.vocabulary.word(source), words.target.vocabulary.word(target)];
    const isOrdinary = /^\s?\p{Ll}/u.test(from) && from !== to.toLowerCase();
    if (from && !isOrdinary && /^\p{Lu}\p{L}/u.test(to)) names.source[source] = names.target[target] = 1;
  });
  return names;
}

function match(partners: Partners, { source, target }: BySide<SenseWord[]>): BySide<MatchedSentence> {
  const places = target.map((word) => partners.among(source, word));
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
