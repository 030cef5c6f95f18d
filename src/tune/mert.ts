import { sum } from '../base/lists.ts';
import type { Random } from '../base/random.ts';
import { LineSearch } from './line-search.ts';
import type { TuningProblem } from './problem.ts';

const MOST_SWEEPS = 6;
const LEAST_GAIN = 0.01;
/** A feature that seldom varies would otherwise take huge steps on the word of a few sentences. */
const LEAST_SPREAD = 0.3;
/** The candidates say little about weights far from those that produced them. */
export const REACH = 0.15;

/** Each varying feature's axis and as many random directions, shuffled. A feature's share is in its own units. */
function searchDirections({ varying, spreads }: TuningProblem, random: Random): Float64Array[] {
  const direction = (value: (feature: number) => number): Float64Array => {
    const shares = spreads.map((_, feature) => (varying.includes(feature) ? value(feature) : 0));
    const size = sum(shares.map(Math.abs));
    return shares.map((share, feature) => share / size / Math.max(spreads[feature], LEAST_SPREAD));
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
