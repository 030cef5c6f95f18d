import type { Random } from '../base/random.ts';
import { LineSearch } from './line-search.ts';
import { normalize, type TuningProblem } from './problem.ts';

const MOST_SWEEPS = 6;
const LEAST_GAIN = 0.01;
/** The candidates say little about weights far from those that produced them. */
export const REACH = 0.1;

/** Each varying feature's axis and as many random directions, shuffled. */
function searchDirections(problem: TuningProblem, random: Random): Float64Array[] {
  const { varying } = problem;
  const direction = (value: (feature: number) => number): Float64Array => {
    const weights = new Float64Array(problem.candidates.featureCount);
    for (const feature of varying) weights[feature] = value(feature);
    return normalize(weights, varying);
  };
  return random.shuffle(
    varying.flatMap((axis) => [
      direction((feature) => Number(feature === axis)),
      direction(() => random.between(-1, 1)),
    ]),
  );
}

/** Sweeps over directions until a sweep gains nothing. `improve` moves the weights and returns their score. */
export function climb(
  problem: TuningProblem,
  start: Float64Array,
  random: Random,
  sweeps: number,
  improve: (weights: Float64Array, direction: Float64Array) => number,
): Float64Array {
  const weights = start.slice();
  let score = problem.evaluate(weights);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    const before = score;
    for (const direction of searchDirections(problem, random)) score = improve(weights, direction);
    if (score - before < LEAST_GAIN) break;
  }
  return weights;
}

/** Minimum error rate training over k-best lists (Och 2003). */
export function mert(problem: TuningProblem, start: Float64Array, random: Random): Float64Array {
  const search = new LineSearch(problem, start);
  return climb(problem, start, random, MOST_SWEEPS, (weights, direction) =>
    search.improve(weights, direction, REACH),
  );
}
