import { sum } from '../base/lists.ts';
import type { Random } from '../base/random.ts';
import type { CompactForests } from '../forest/compact-forest.ts';
import { forestMert } from './forest-mert.ts';
import { LineSearch } from './line-search.ts';
import { mert } from './mert.ts';
import { minimumRisk } from './minimum-risk.ts';
import { mira } from './mira.ts';
import type { TuningProblem } from './problem.ts';
import { simplex } from './simplex.ts';

/** Only `forest-mert` is given forests. */
export type Optimizer = (
  problem: TuningProblem,
  start: Float64Array,
  random: Random,
  forests: CompactForests[],
) => Float64Array;

export const OPTIMIZERS = {
  mert,
  'forest-mert': forestMert,
  mira,
  simplex,
  'minimum-risk': minimumRisk,
} satisfies Record<string, Optimizer>;

export type OptimizerName = keyof typeof OPTIMIZERS;

/** Scales the varying weights to move scores as much as `start` does. Pruning and posteriors rely on that scale. */
function rescale(
  { varying, spreads }: TuningProblem,
  weights: Float64Array,
  start: Float64Array,
): Float64Array {
  const force = (some: Float64Array): number =>
    sum(varying.map((feature) => Math.abs(some[feature]) * spreads[feature]));
  const factor = force(start) / force(weights);
  const isSound = factor > 0 && factor < Infinity;
  return weights.map((weight, feature) => (isSound && varying.includes(feature) ? factor * weight : weight));
}

/**
 * The mean of several runs, which is steadier than any one of them (Cettolo et al. 2011). Averaging
 * upsets the length of the output, so the weight `lengthFeature`, unless it is -1, is then set again.
 */
export function combineRuns(
  problem: TuningProblem,
  start: Float64Array,
  runs: Float64Array[],
  lengthFeature: number,
): Float64Array {
  const { varying } = problem;
  const weights = start.slice();
  const scaled = runs.map((run) => rescale(problem, run, start));
  for (const feature of varying)
    weights[feature] = scaled.reduce((total, run) => total + run[feature], 0) / runs.length;
  if (varying.includes(lengthFeature)) {
    new LineSearch(problem, weights).improve(
      weights,
      weights.map((_, feature) => Number(feature === lengthFeature)),
      0.1,
    );
  }
  return weights;
}
