import {
  type GuessRecord,
  isTrusted,
  type Way,
  wayOfEnding,
  waysOfCut,
} from '../../text/segmenters/guess-ways.ts';
import { type Segmenter, whole } from '../../text/segmenters/segmenter.ts';
import type { SimilarWords } from '../../text/segmenters/similar-words.ts';
import { UNKNOWN, type Vocabulary } from '../../text/vocabulary.ts';

/** Guesses at unknown words, in the ways that the model has found to be usually right. */
export class Guesser {
  record: GuessRecord = {};
  private readonly words: Vocabulary;
  private readonly pieces: Vocabulary;
  private readonly similar: SimilarWords | undefined;

  /** `words` are the corpus's, and `pieces` those of the rules. */
  constructor(words: Vocabulary, pieces: Vocabulary, similar: SimilarWords | undefined) {
    this.words = words;
    this.pieces = pieces;
    this.similar = similar;
  }

  /** A known word must be cut as it was in training. An unknown one stays whole, or its pieces are guesses. */
  restrain(segmenter: Segmenter): Segmenter {
    if (!segmenter.isBlind) return segmenter;
    return {
      isBlind: true,
      split: (word) => {
        const pieces = segmenter.split(word);
        if (pieces.length === 1 || this.words.id(word) !== UNKNOWN) return pieces;
        const isSound = waysOfCut(pieces).every((way) => isTrusted(this.record, way));
        return isSound ? pieces.map((piece) => ({ ...piece, isGuess: true })) : whole(word);
      },
    };
  }

  /** Other words with the same stem, likeliest first, whether or not they are to be trusted. */
  relativesOf(word: string): { id: number; way: Way }[] {
    return (this.similar?.find(word) ?? []).flatMap(({ id, stem }, at, all) => {
      const other = this.pieces.word(id);
      const isNew = other !== word && all.findIndex((one) => one.id === id) === at;
      return isNew ? { id, way: wayOfEnding(word, other, stem) } : [];
    });
  }

  /** The word to read an unknown one as, or `UNKNOWN`. */
  similarTo(word: string): number {
    return this.relativesOf(word).find(({ way }) => isTrusted(this.record, way))?.id ?? UNKNOWN;
  }
}
