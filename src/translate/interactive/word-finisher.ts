/** Finishes a half-typed word that no translation of the search has. */
import type { Lexicon } from '../../align/lexicon.ts';
import { sum } from '../../base/lists.ts';
import type { NgramModel } from '../../lm/ngram-model.ts';
import { FIRST_WORD, UNKNOWN, type Vocabulary } from '../../text/vocabulary.ts';
import type { WordCutter } from '../../text/word-parts/word-parts.ts';

/** What a word's chance of translating the source counts for, beside the language model's 1. */
const LEXICON_WEIGHT = 1.5;
/** The least such chance, and the one that is added for a word of the source or of a near match. */
const [FLOOR, AT_HAND] = [1e-4, 0.5];

export interface WordContext {
  vocabulary: Vocabulary;
  cutter?: WordCutter;
  languageModel: NgramModel;
  lexicon: Lexicon;
  sourceIds: readonly number[];
  /** The words of the source, and of its near matches' translations. */
  atHand: readonly string[];
}

/** The words of a vocabulary that begin so, in any case. */
function wordsBeginning({ vocabulary, cutter }: WordContext, lower: string): string[] {
  const firsts = [lower, lower.toUpperCase()].map((text) => text.charCodeAt(0));
  const words: string[] = [];
  for (let id = FIRST_WORD; id < (cutter?.firstPart ?? vocabulary.size); id++) {
    if (!firsts.includes(vocabulary.initial(id))) continue;
    const word = vocabulary.word(id);
    if (word.toLowerCase().startsWith(lower)) words.push(word);
  }
  return words;
}

/** The likeliest word that begins with `partial`, which may be `partial` itself. `before` are the ids that precede it. */
export function finishWord(partial: string, before: readonly number[], context: WordContext): string {
  const { vocabulary, cutter, languageModel, lexicon, sourceIds } = context;
  const lower = partial.toLowerCase();
  const atHand = new Set(context.atHand.filter((word) => word.toLowerCase().startsWith(lower)));
  const state = before.reduce(
    (last, id) => (languageModel.score(last, id), languageModel.state),
    languageModel.startState,
  );
  let best = { word: partial, score: -Infinity };
  for (const word of new Set([...atHand, ...wordsBeginning(context, lower)])) {
    // A sentence's first word has its capital whatever it is.
    if (before.length > 0 && word[0] !== partial[0]) continue;
    const parts = (cutter?.cut(word) ?? [word]).map((part) => vocabulary.id(part));
    const chanceOf = (id: number): number =>
      id === UNKNOWN ? 0 : sum(sourceIds.map((source) => lexicon.forward(source, id)));
    const chance = FLOOR + (atHand.has(word) ? AT_HAND : 0) + Math.min(...parts.map(chanceOf));
    const fluency = sum(
      parts.map((id, nth) => languageModel.score(nth === 0 ? state : languageModel.state, id)),
    );
    const score = fluency + LEXICON_WEIGHT * Math.log(chance);
    if (score > best.score) best = { word, score };
  }
  return best.word;
}
