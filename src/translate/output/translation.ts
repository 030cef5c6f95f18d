import { sum } from '../../base/lists.ts';
import type { Flag } from '../../check/index.ts';
import type { Match } from '../../memory/near/matches.ts';
import { nameValues } from '../../model/model.ts';
import type { Origin } from '../../text/origins.ts';
import type { Range } from '../../text/tokens/token.ts';
import type { Draft, DraftPhrase } from '../candidates/draft.ts';
import type { Passes } from '../candidates/passes.ts';
import type { Input } from '../input/reader.ts';
import { chosenPath } from './chosen-path.ts';
import type { Output } from './writer.ts';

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
  /** How many training pairs hold it, or how many corrections. */
  occurrences: number;
  origin: Origin;
  /** What fills the gaps of a hierarchical rule. */
  children: Phrase[];
}

/** A word of the output. A term or a kept span is one word. */
export interface TranslatedWord {
  range: Range;
  /** The source words that it is linked to; there may be none. */
  sourceRanges: Range[];
  /** From 0 to 1. */
  confidence: number;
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
  /** The mean of the words' confidences. */
  confidence: number;
  words: TranslatedWord[];
  /** The sum of `features`, each times its weight. A stored translation adds nothing. */
  score: number;
  features: Record<string, number>;
  /** In the order of the output. */
  phrases: Phrase[];
  /** Source words that were copied, transliterated, cut up or read as similar ones, for want of a translation. */
  unknown: string[];
  /** What is wrong with it, or may be. */
  flags: Flag[];
  /** Only on the best translation: the stored pairs that are most like the source. */
  matches?: Match[];
  /** Only on the best translation, and only if the second pass changed it. */
  reranking?: Reranking;
}

export const meanConfidence = (words: readonly TranslatedWord[]): number =>
  words.length === 0 ? 1 : sum(words.map((word) => word.confidence)) / words.length;

/** Joins the drafts of a line's clauses. */
export function describe(
  drafts: Draft[],
  input: Input,
  { text, ranges }: Output,
  passes: Passes,
): Translation {
  const { featureNames, weights } = passes.firstPass;
  const { source, move } = chosenPath(
    input,
    drafts.flatMap(({ path }) => path),
  );
  // By where they start, since each piece of a word that was cut names the whole.
  const guessed = new Map<number, string>();
  const toPhrase = (use: DraftPhrase, offset: number, stored?: string): Phrase => {
    const [first, end] = use.wordRange.map((word) => word + offset);
    const before = first > 0 ? ranges[first - 1][1] : 0;
    const targetRange: [number, number] =
      first < end ? [ranges[first][0], ranges[end - 1][1]] : [before, before];
    if (stored !== undefined) {
      // It may begin and end with marks that are no words to the model.
      targetRange[0] = Math.max(0, text.lastIndexOf(stored, targetRange[0]));
      targetRange[1] = targetRange[0] + stored.length;
    }
    const sourceRange: [number, number] = [move(use.sourceRange[0]), move(use.sourceRange[1])];
    for (const [start, end] of use.guessed) guessed.set(start, source.slice(move(start), move(end)));
    return {
      source: source.slice(...sourceRange),
      sourceRange,
      target: text.slice(...targetRange),
      targetRange,
      score: use.values.reduce((total, value, feature) => total + value * weights[feature], 0),
      features: Object.fromEntries(
        Object.entries(nameValues(use.values, featureNames)).filter(([, value]) => value),
      ),
      occurrences: use.occurrences,
      origin: use.origin,
      children: use.children.map((child) => toPhrase(child, offset)),
    };
  };

  const phrases: Phrase[] = [];
  const values = new Float64Array(passes.weights.length);
  let score = 0;
  let offset = 0;
  for (const draft of drafts) {
    for (const use of draft.phrases) phrases.push(toPhrase(use, offset, draft.storedText));
    draft.values.forEach((value, feature) => (values[feature] += value));
    score += draft.score;
    offset += draft.words.length;
  }
  const words = drafts
    .flatMap((draft) => draft.words)
    .map(({ sources, confidence }, at) => ({
      range: ranges[at],
      sourceRanges: sources.map(({ start, end }): Range => [move(start), move(end)]),
      confidence,
    }))
    .filter(({ range }) => range[0] < range[1]);
  const features = nameValues(values, passes.featureNames);
  return {
    source,
    text,
    confidence: meanConfidence(words),
    words,
    score,
    features,
    phrases,
    unknown: [...guessed.values()],
    flags: [],
  };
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
