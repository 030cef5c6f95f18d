import { OFFER } from '../options.ts';
import type { FeatureFactory } from './feature.ts';

interface Piece {
  /** Of the match that it was cut from. */
  likeness: number;
  /** The mean of its two sides' lengths. */
  words: number;
  lexical: number;
}

/** A piece has no rule scores, so these must also stand in for them. */
const VALUES: Record<string, { weight: number; of: (piece: Piece) => number }> = {
  'match-pieces': { weight: -0.5, of: () => 1 },
  'match-likeness': { weight: 0.25, of: ({ likeness }) => likeness },
  'match-words': { weight: -0.1, of: ({ words }) => words },
  'match-like-words': { weight: 0.3, of: ({ words, likeness }) => words * likeness },
  'match-lexical': { weight: 0.015, of: ({ lexical }) => lexical },
};

export const pieceValues = (piece: Piece): number[] => Object.values(VALUES).map(({ of }) => of(piece));

/** Scores the phrase pairs that near matches offer. */
export const matchPieces: FeatureFactory = (_, declare) => {
  const indices = Object.entries(VALUES).map(([name, { weight }]) => declare(name, weight));
  return {
    scoreOption({ table, rule, offers }, option, tally) {
      const offer = table.items[option] === OFFER ? offers[rule.items[option]] : undefined;
      if (offer?.origin === 'match') offer.values?.forEach((value, nth) => tally.add(indices[nth], value));
    },
  };
};
