import type { FeatureFactory } from './feature.ts';

/** The log probability of the path through the input, and the number of words on it. */
export const input: FeatureFactory = (_, declare) => {
  const score = declare('input', 0.2);
  const words = declare('input-words', 0);
  return {
    scoreArc({ arcs }, arc, tally) {
      tally.add(score, arcs[arc].score);
      tally.add(words, 1);
    },
  };
};
