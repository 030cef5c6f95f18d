import { sum } from '../../base/lists.ts';
import type { Range } from '../../text/tokens/token.ts';
import { meanConfidence, type Phrase, type TranslatedWord, type Translation } from './translation.ts';

/** Where a range of a part lies in the whole. */
export type MoveRange = (range: Range) => Range;

export interface PlacedTranslation {
  translation: Translation;
  moveSource: MoveRange;
  moveTarget: MoveRange;
}

function addUp(records: Record<string, number>[]): Record<string, number> {
  const totals: Record<string, number> = {};
  for (const [name, value] of records.flatMap((record) => Object.entries(record)))
    totals[name] = (totals[name] ?? 0) + value;
  return totals;
}

/** One translation of `source` as `text`, from the translations of its parts. Only the best says how it was reranked. */
export function joinTranslations(
  source: string,
  text: string,
  parts: PlacedTranslation[],
  isBest: boolean,
): Translation {
  const [phrases, words]: [Phrase[], TranslatedWord[]] = [[], []];
  for (const { translation, moveSource, moveTarget } of parts) {
    const move = (phrase: Phrase): Phrase => {
      const [sourceRange, targetRange] = [moveSource(phrase.sourceRange), moveTarget(phrase.targetRange)];
      const texts = { source: source.slice(...sourceRange), target: text.slice(...targetRange) };
      return { ...phrase, ...texts, sourceRange, targetRange, children: phrase.children.map(move) };
    };
    for (const phrase of translation.phrases) phrases.push(move(phrase));
    for (const { range, sourceRanges, confidence } of translation.words)
      words.push({ range: moveTarget(range), sourceRanges: sourceRanges.map(moveSource), confidence });
  }
  const translations = parts.map(({ translation }) => translation);
  const reranking = isBest && translations.length === 1 ? translations[0].reranking : undefined;
  return {
    source,
    text,
    confidence: meanConfidence(words),
    words,
    score: sum(translations.map(({ score }) => score)),
    features: addUp(translations.map(({ features }) => features)),
    phrases,
    unknown: translations.flatMap(({ unknown }) => unknown),
    flags: [],
    ...(reranking && { reranking }),
  };
}
