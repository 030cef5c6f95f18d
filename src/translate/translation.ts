import { nameValues } from '../model/model.ts';
import { chosenPath } from './chosen-path.ts';
import type { Hypothesis, RuleUse } from './hypothesis.ts';
import type { Input } from './input.ts';
import type { Output } from './output.ts';
import type { Passes } from './passes.ts';

/** A phrase pair or rule that a translation used. Ranges count UTF-16 code units, as strings do. */
export interface Phrase {
  source: string;
  sourceRange: [number, number];
  target: string;
  targetRange: [number, number];
  /** Its weighted score where it stands, in the first pass. */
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

/** How the second pass overruled the first. */
export interface Reranking {
  /** The first pass's choice. */
  instead: string;
  /** Where the first pass put the translation, from 1; of a line's sentences, the lowest. */
  rank: number;
  /** What each feature gives the translation over the first pass's choice, weighted. */
  gains: Record<string, number>;
}

export interface Translation {
  /** The line, or the path chosen through a lattice. */
  source: string;
  text: string;
  /** The sum of `features`, each times its weight. */
  score: number;
  features: Record<string, number>;
  /** In the order of the output. */
  phrases: Phrase[];
  /** Source words that were copied. */
  unknown: string[];
  /** Only on the best translation, and only if the second pass changed it. */
  reranking?: Reranking;
}

const flatten = (phrases: Phrase[]): Phrase[] =>
  phrases.flatMap((phrase) => [phrase, ...flatten(phrase.children)]);

/** Joins the hypotheses of a line's pieces. */
export function describe(
  pieces: Hypothesis[],
  input: Input,
  { text, ranges }: Output,
  passes: Passes,
): Translation {
  const { featureNames, weights } = passes.decoder;
  const { source, move } = chosenPath(
    input,
    pieces.flatMap(({ path }) => path),
  );
  const toPhrase = (use: RuleUse, offset: number): Phrase => {
    const [first, end] = use.wordRange.map((word) => word + offset);
    const before = first > 0 ? ranges[first - 1][1] : 0;
    const targetRange: [number, number] =
      first < end ? [ranges[first][0], ranges[end - 1][1]] : [before, before];
    const sourceRange: [number, number] = [move(use.sourceRange[0]), move(use.sourceRange[1])];
    return {
      source: source.slice(...sourceRange),
      sourceRange,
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
  const values = new Float64Array(passes.weights.length);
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
  return { source, text, score, features: nameValues(values, passes.featureNames), phrases, unknown };
}

export function describeReranking(
  chosen: Translation,
  first: Translation,
  rank: number,
  passes: Passes,
): Reranking {
  const { featureNames, weights } = passes;
  const gains = featureNames.map((name, at) => weights[at] * (chosen.features[name] - first.features[name]));
  return { instead: first.text, rank: rank + 1, gains: nameValues(gains, featureNames) };
}
