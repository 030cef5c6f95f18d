import type { TokenizerName } from './tokenizers.ts';

/** Indexed by segment, then by reference. Words match when their ids are equal, `UNKNOWN` included. */
export type References = readonly (readonly Int32Array[])[];

/** The spelling of an id. A word without one gives the empty string, and matches only itself. */
export type Spell = (id: number) => string;

export interface Thesaurus {
  name: string;
  language: string;
  /** Numbers for the senses of a word in lower case. Synonyms share one. */
  senses(word: string): number[];
}

/** What a metric may know of words beyond their ids. */
export interface Words {
  language: string;
  spell: Spell;
  thesaurus?: Thesaurus;
}

/** The most words in a line for metrics that align it with a reference, which takes quadratic time or more. */
export const LONGEST_ALIGNED = 2000;

/** A metric built over all the references of a test set. */
export interface WordMetric {
  /** How many statistics a segment has. They add up over segments. */
  readonly size: number;
  /** Overwrites `size` values of `out` from `at`. Quickest when calls for one segment come in a row. */
  statistics(segment: number, hypothesis: Int32Array, out: Float64Array, at: number): void;
  /** Allocates nothing. */
  score(sum: Float64Array): number;
}

/** How a metric applies to text, and how it is reported. */
export interface TextMetric {
  label: string;
  /** What the ids stand for. Characters are code points, without whitespace and whatever the tokeniser. */
  unit: 'word' | 'character';
  /** The tokeniser unless one is named, if not `13a`. */
  tokenizer?: TokenizerName;
  /** It counts punctuation alone, so text without spaces needs no other tokeniser. */
  marksOnly?: boolean;
  /** Whether it ignores case of its own accord. */
  caseless?: boolean;
  lowerIsBetter?: boolean;
  /** The most words in a line. */
  longest?: number;
  create(references: References, words: Words): WordMetric | Promise<WordMetric>;
  /** The metric's own fields of the signature. */
  settings(tokenizer: string, text: Words & { punctuation: boolean }): string;
  /** The figures behind a score, for people. */
  details?(sum: Float64Array): string;
}

/** Adds up the statistics of the given segments, which `statistics` holds one after another. */
export function sumStatistics(
  statistics: Float64Array,
  size: number,
  segments: ArrayLike<number>,
): Float64Array {
  const sum = new Float64Array(size);
  for (let index = 0; index < segments.length; index++) {
    const start = segments[index] * size;
    for (let at = 0; at < size; at++) sum[at] += statistics[start + at];
  }
  return sum;
}
