import { nameValues } from '../model/model.ts';
import type { Decoder } from '../search/decoder.ts';
import type { TextModel } from '../text/text-model.ts';
import type { Hypothesis, RuleUse } from './hypothesis.ts';

/** A phrase pair or rule that a translation used. Ranges count UTF-16 code units, as strings do. */
export interface Phrase {
  source: string;
  sourceRange: [number, number];
  target: string;
  targetRange: [number, number];
  /** Its weighted score where it stands. */
  score: number;
  /** Unweighted feature values; those that are zero are left out. */
  features: Record<string, number>;
  /** How many training pairs hold it. */
  occurrences: number;
  /** The model has no translation for it, so it was copied. */
  unknown: boolean;
  /** What fills the gaps of a hierarchical rule. */
  children: Phrase[];
}

export interface Translation {
  text: string;
  /** The sum of `features`, each times its weight. */
  score: number;
  features: Record<string, number>;
  /** In the order of the output. */
  phrases: Phrase[];
  /** Source words that were copied. */
  unknown: string[];
}

const flatten = (phrases: Phrase[]): Phrase[] =>
  phrases.flatMap((phrase) => [phrase, ...flatten(phrase.children)]);

/** Joins the hypotheses of a line's pieces. */
export function describe(
  pieces: Hypothesis[],
  source: string,
  target: TextModel,
  decoder: Decoder,
): Translation {
  const { featureNames, weights } = decoder;
  const { text, ranges } = target.write(
    pieces.flatMap(({ words }) => words),
    source,
  );
  const toPhrase = (use: RuleUse, offset: number): Phrase => {
    const [first, end] = use.wordRange.map((word) => word + offset);
    const before = first > 0 ? ranges[first - 1][1] : 0;
    const targetRange: [number, number] =
      first < end ? [ranges[first][0], ranges[end - 1][1]] : [before, before];
    return {
      source: source.slice(...use.sourceRange),
      sourceRange: use.sourceRange,
      target: text.slice(...targetRange),
      targetRange,
      score: use.values.reduce((total, value, feature) => total + value * weights[feature], 0),
      features: Object.fromEntries(
        Object.entries(nameValues(use.values, featureNames)).filter(([, value]) => value !== 0),
      ),
      occurrences: use.occurrences,
      unknown: use.copied,
      children: use.children.map((child) => toPhrase(child, offset)),
    };
  };

  const phrases: Phrase[] = [];
  const values = new Float64Array(weights.length);
  let score = 0;
  let offset = 0;
  for (const piece of pieces) {
    for (const use of piece.rules) phrases.push(toPhrase(use, offset));
    piece.values.forEach((value, feature) => (values[feature] += value));
    score += piece.score;
    offset += piece.words.length;
  }
  const unknown = flatten(phrases)
    .filter((phrase) => phrase.unknown)
    .map((phrase) => phrase.source);
  return { text, score, features: nameValues(values, featureNames), phrases, unknown };
}
