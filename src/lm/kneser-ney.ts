/** Interpolated modified Kneser-Ney smoothing (Chen and Goodman 1998), with the conventions of KenLM. */
import { UserError } from '../base/errors.ts';
import { floatsOf, sum } from '../base/lists.ts';
import { sequenceCount, type Sequences } from '../base/sequences.ts';
import { type Cut, quotaOf } from '../base/settings.ts';
import { SENTENCE_START } from '../text/vocabulary.ts';
import { type CountedLevel, countNgrams } from './count-ngrams.ts';
import type { NgramModelFields } from './layout.ts';
import { checkOrder, LOG_ZERO, type NgramTrie } from './ngram-trie.ts';
import { packNgrams } from './pack-ngrams.ts';
import { pruneNgrams } from './prune-ngrams.ts';

/** What is taken from counts of 0, 1, 2, and 3 or more. */
const FALLBACK_DISCOUNTS = [0, 0.5, 1, 1.5];

/**
 * Below the highest order, an n-gram counts the different words before it. One that begins a sentence has
 * none, and keeps its frequency.
 */
function countContinuations({ counts }: CountedLevel, { suffixes }: CountedLevel): void {
  for (let longer = 0; longer < suffixes.length; longer++) counts[suffixes[longer]] = 0;
  for (let longer = 0; longer < suffixes.length; longer++) counts[suffixes[longer]]++;
}

/** Nothing if the counts are too few or too regular to give discounts that make sense. */
function estimateDiscounts(counts: Int32Array): number[] | undefined {
  const seen = new Float64Array(6);
  for (let ngram = 0; ngram < counts.length; ngram++) seen[Math.min(counts[ngram], 5)]++;
  // One division, so that a discount of exactly zero comes out as zero.
  const discounts = [1, 2, 3].map(
    (count) => count - ((count + 1) * seen[1] * seen[count + 1]) / ((seen[1] + 2 * seen[2]) * seen[count]),
  );
  // A zero among the divisors gives NaN or minus infinity, and fails this too.
  return discounts.every((discount) => discount > 0) ? [0, ...discounts] : undefined;
}

/** The level's probabilities, written over its counts, and the log backoffs of the level below. */
function interpolate(
  { starts, suffixes, counts }: CountedLevel,
  discountList: number[],
  lower: Float32Array,
): { probabilities: Float32Array; backoffs: Float32Array } {
  const discounts = Float64Array.from(discountList);
  const probabilities = floatsOf(counts);
  const backoffs = new Float32Array(lower.length);
  for (let context = 0; context < lower.length; context++) {
    const end = starts[context + 1];
    if (starts[context] === end) continue;
    let total = 0;
    let taken = 0;
    for (let ngram = starts[context]; ngram < end; ngram++) {
      total += counts[ngram];
      taken += discounts[Math.min(counts[ngram], 3)];
    }
    backoffs[context] = Math.log(taken / total);
    for (let ngram = starts[context]; ngram < end; ngram++) {
      const kept = counts[ngram] - discounts[Math.min(counts[ngram], 3)];
      probabilities[ngram] = (kept + taken * lower[suffixes[ngram]]) / total;
    }
  }
  return { probabilities, backoffs };
}

function smooth(levels: CountedLevel[]): { trie: NgramTrie; fallbackOrders: number[] } {
  for (let level = 1; level < levels.length; level++) countContinuations(levels[level - 1], levels[level]);
  // The start of a sentence is only ever a context, and takes no share of the probability.
  const start = levels[0].words.indexOf(SENTENCE_START);
  levels[0].counts[start] = 0;
  let lower: Float32Array = Float32Array.of(1 / (levels[0].words.length - 1));

  const trie: NgramTrie = [];
  const fallbackOrders: number[] = [];
  for (const level of levels) {
    const discounts = estimateDiscounts(level.counts);
    if (!discounts && level.counts.length > 0) fallbackOrders.push(trie.length + 1);
    const { probabilities, backoffs } = interpolate(level, discounts ?? FALLBACK_DISCOUNTS, lower);
    if (trie.length > 0) trie[trie.length - 1].backoffs = backoffs;
    const { words, suffixes, starts } = level;
    trie.push({ words, suffixes, starts, logProbabilities: probabilities, backoffs: new Float32Array(0) });
    lower = probabilities;
  }
  for (const { logProbabilities: values } of trie) {
    for (let ngram = 0; ngram < values.length; ngram++) values[ngram] = Math.log(values[ngram]);
  }
  trie[0].logProbabilities[start] = LOG_ZERO;
  return { trie, fallbackOrders };
}

/** Ways to a smaller model. */
export interface Shrinking {
  cut?: Cut;
  rounded?: boolean;
}

/** `sentences` hold word ids without boundary markers. The model's vocabulary is the ids that occur. */
export function estimateKneserNey(
  sentences: Sequences,
  order: number,
  { cut, rounded }: Shrinking = {},
): { model: NgramModelFields; warnings: string[] } {
  checkOrder(order);
  if (sentences.starts[sequenceCount(sentences)] === sentences.starts[0]) {
    throw new UserError('there are no words to train a language model on');
  }
  const levels = countNgrams(sentences, order);
  const size = sum(levels.map(({ words }) => words.length));
  const quota = cut ? quotaOf(cut, size) : size;
  // Smoothing writes over the counts.
  const frequencies = quota < size ? levels.map(({ counts }) => counts.slice()) : undefined;
  const { trie: whole, fallbackOrders } = smooth(levels);
  const trie = frequencies ? pruneNgrams(whole, frequencies, quota) : whole;
  const warning =
    `the text is too small or repetitive to estimate discounts for n-grams of length ` +
    `${fallbackOrders.join(', ')}; the language model uses 0.5, 1 and 1.5 there`;
  return { model: packNgrams(trie, rounded), warnings: fallbackOrders.length > 0 ? [warning] : [] };
}
