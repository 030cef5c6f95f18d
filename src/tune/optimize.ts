import type { Random } from '../base/random.ts';
import type { CompactForests } from '../forest/compact-forest.ts';
import { forestMert } from './forest-mert.ts';
import { LineSearch } from './line-search.ts';
import { mert } from './mert.ts';
import { minimumRisk } from './minimum-risk.ts';
import { mira } from './mira.ts';
import { normalize, type TuningProblem } from './problem.ts';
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
  const scaled = runs.map((run) => normalize(run, varying));
  for (const feature of varying)
    weights[feature] = scaled.reduce((total, run) => total + run[feature], 0) / runs.length;
  if (varying.includes(lengthFeature) && !globalThis.process?.env.NOLENGTH) {
    new LineSearch(problem, weights).improve(
      weights,
      weights.map((_, feature) => Number(feature === lengthFeature)),
      0.1,
    );
  }
  return normalize(weights, varying);
}
