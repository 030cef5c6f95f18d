import type { FeatureFactory } from './feature.ts';

/** Minus the words jumped over, in either direction. */
export const distortion: FeatureFactory = (_, declare) => {
  const index = declare('distortion', 0.03);
  return { scoreJump: (distance, tally) => tally.add(index, -Math.abs(distance)) };
};
