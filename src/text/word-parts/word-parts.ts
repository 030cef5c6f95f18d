/**
 * Where words have more forms than a corpus can show, a model reads each rare one as a stem and an affix. The
 * search can then write a form that it never saw. docs/text.md is the introduction.
 */
import { affixOf, asPrefix, asSuffix } from '../segmenters/segmenter.ts';
import { cutsOf, LONGEST_WORD } from '../segmenters/word-shape.ts';
import type { Token } from '../tokens/token.ts';
import type { Vocabulary } from '../vocabulary.ts';

export interface WordPartFields {
  /** By id: how many of the corpus's words it is a part of. Infinite for a word that is never cut. */
  partUses: Float32Array;
  /** How many words have no affix. */
  bareWords: number;
  /** The ids from here on are parts that never stood alone. */
  firstPart: number;
}

// In UTF-16 code units.
const SHORTEST_STEM = 4;
const LONGEST_AFFIX = 8;
/** What a word that is never cut counts for as a stem. */
const COMMON_STEM = 20;

export const isLetters = (text: string): boolean => /^[\p{L}\p{M}]+$/u.test(text);

/** The ways to cut a word in two. A capital begins a name, which is a stem: uJesu. */
export function waysToCut(word: string): { stem: string; affix: string }[] {
  if (word.length > LONGEST_WORD || !isLetters(word)) return [];
  const isAffix = (text: string): boolean => text.length <= LONGEST_AFFIX && !/\p{Lu}/u.test(text);
  return cutsOf(word).flatMap((cut) => {
    const [left, right] = [word.slice(0, cut), word.slice(cut)];
    return [
      ...(right.length >= SHORTEST_STEM && isAffix(left) ? [{ stem: right, affix: asPrefix(left) }] : []),
      ...(left.length >= SHORTEST_STEM && isAffix(right) ? [{ stem: left, affix: asSuffix(right) }] : []),
    ];
  });
}

export class WordCutter {
  private readonly fields: WordPartFields;
  private readonly vocabulary: Vocabulary;

  constructor(fields: WordPartFields, vocabulary: Vocabulary) {
    this.fields = fields;
    this.vocabulary = vocabulary;
  }

  get firstPart(): number {
    return this.fields.firstPart;
  }

  /** The word itself, or its two parts in order. */
  cut(word: string): string[] {
    const usesOf = (text: string): number => this.fields.partUses[this.vocabulary.id(text)];
    let [best, most] = [[word], usesOf(word) * this.fields.bareWords];
    if (most === Infinity) return best;
    for (const { stem, affix } of waysToCut(word)) {
      const score = usesOf(affix) * Math.min(usesOf(stem), COMMON_STEM);
      if (score > most) [best, most] = [affixOf(affix) === 'prefix' ? [affix, stem] : [stem, affix], score];
    }
    return best;
  }

  cutTokens(tokens: readonly Token[]): Token[] {
    return tokens.flatMap((token) => {
      const [first, second] = token.verbatim || token.value || token.spelling ? [] : this.cut(token.text);
      if (!second) return token;
      const middle = Math.min(token.end, token.start + first.trim().length);
      return [
        { ...token, text: first, end: middle },
        { ...token, text: second, start: middle },
      ];
    });
  }
}

/** Places from `start` up to `end` that make one word, and the place of its stem. */
export interface BuiltWord {
  start: number;
  end: number;
  stem: number;
  /** Given unless it is one item, which stays as it is. */
  text?: string;
}

/** Joins each affix to the letters beside it. `texts` lacks what nothing may be joined to; an affix then stands alone. */
export function buildWords(texts: readonly (string | undefined)[]): BuiltWord[] {
  const joins = (left = '', right = ''): boolean =>
    (affixOf(left) === 'prefix' || affixOf(right) === 'suffix') &&
    isLetters(left.trim()) &&
    isLetters(right.trim());
  const words: BuiltWord[] = [];
  for (let start = 0, end = 1; start < texts.length; start = end++) {
    while (joins(texts[end - 1], texts[end])) end++;
    const parts = texts.slice(start, end).map((text) => text ?? '');
    const stem =
      start +
      Math.max(
        0,
        parts.findIndex((part) => !affixOf(part)),
      );
    const isBuilt = parts.some((part) => affixOf(part) && isLetters(part.trim()));
    words.push({ start, end, stem, ...(isBuilt && { text: parts.join('').replaceAll(' ', '') }) });
  }
  return words;
}
