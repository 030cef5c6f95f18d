import { SENTENCE_END } from '../text/vocabulary.ts';
import type { NgramModel } from './ngram-model.ts';

/** The score of one sentence, or the sum of several. */
export interface TextScore {
  log10Probability: number;
  /** The words, and one for the end of each sentence. */
  tokens: number;
  unknownWords: number;
  /** The part of `log10Probability` that comes from the other tokens. */
  knownLog10Probability: number;
}

export const NO_TEXT: Readonly<TextScore> = {
  log10Probability: 0,
  tokens: 0,
  unknownWords: 0,
  knownLog10Probability: 0,
};

export function scoreSentence(model: NgramModel, words: readonly number[]): TextScore {
  const total = { ...NO_TEXT, tokens: words.length + 1 };
  let state = model.startState;
  for (let at = 0; at <= words.length; at++) {
    const word = at < words.length ? words[at] : SENTENCE_END;
    const score = model.score(state, word) / Math.LN10;
    state = model.state;
    total.log10Probability += score;
    if (model.knows(word)) total.knownLog10Probability += score;
    else total.unknownWords++;
  }
  return total;
}

export function addScores(a: TextScore, b: TextScore): TextScore {
  return {
    log10Probability: a.log10Probability + b.log10Probability,
    tokens: a.tokens + b.tokens,
    unknownWords: a.unknownWords + b.unknownWords,
    knownLog10Probability: a.knownLog10Probability + b.knownLog10Probability,
  };
}

export interface Evaluation {
  perplexity: number;
  perplexityWithoutUnknown: number;
  log10Probability: number;
  tokens: number;
  unknownWords: number;
}

export function evaluation({ knownLog10Probability, ...score }: TextScore): Evaluation {
  return {
    perplexity: 10 ** (-score.log10Probability / score.tokens),
    perplexityWithoutUnknown: 10 ** (-knownLog10Probability / (score.tokens - score.unknownWords)),
    ...score,
  };
}
