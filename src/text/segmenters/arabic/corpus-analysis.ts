import { sum } from '../../../base/lists.ts';
import type { Counts } from '../counts.ts';
import type { Analysis } from './analysis.ts';
import type { DictionaryFields } from './dictionary.ts';
import { learnReadings } from './reading-model.ts';
import { reader } from './readings.ts';

/** Bounds time and memory. Rarer words are split as unseen words are. */
const MOST_WORDS = 100_000;

export interface AnalysedWord {
  word: string;
  count: number;
  analysis: Analysis;
  /** The probability that the word has the clitics of this analysis. */
  certainty: number;
}

/** The best of the readings that agree on the likeliest clitics. */
export function choose(
  readings: Analysis[],
  weights: ArrayLike<number> & Iterable<number>,
): { analysis: Analysis; certainty: number } {
  const support = readings.map(({ proclitics, pronoun }) =>
    sum(
      readings.map((other, n) =>
        other.proclitics === proclitics && other.pronoun === pronoun ? weights[n] : 0,
      ),
    ),
  );
  let best = 0;
  for (let n = 1; n < readings.length; n++) {
    if ((support[n] - support[best] || weights[n] - weights[best]) > 0) best = n;
  }
  return { analysis: readings[best], certainty: support[best] / sum(weights) };
}

export function analyseCorpus(
  words: Counts,
  dictionary?: DictionaryFields,
): { events: Counts; analysed: AnalysedWord[] } {
  const read = reader(dictionary);
  const commonest = Array.from(words.entries())
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_WORDS);
  const { events, sharesOf } = learnReadings(commonest, read);
  return {
    events,
    analysed: commonest.map(([word, count], n) => ({ word, count, ...choose(read(word), sharesOf(n)) })),
  };
}
