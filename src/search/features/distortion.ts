import type { FeatureFactory } from './feature.ts';

/** Minus the words jumped over, in either direction. */
export const distortion: FeatureFactory = (_, declare) => {
  const index = declare('distortion', 0.03);
  return { scoreJump: (distance, tally) => tally.add(index, -Math.abs(distance)) };
};

/** The same, with a weight for each direction. */
export const signedDistortion: FeatureFactory = (_, declare) => {
  const backward = declare('negative-distortion', 0.03);
  const forward = declare('positive-distortion', 0.04);
  return {
    scoreJump: (distance, tally) => tally.add(distance < 0 ? backward : forward, -Math.abs(distance)),
  };
};
