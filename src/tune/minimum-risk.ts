import type { TuningProblem } from './problem.ts';

const STEPS = 60;
/** Scores are multiplied by this to make probabilities. */
const SHARPNESS = 20;
/** In points of the metric on one sentence: the cost of moving a weight by one unit. */
const RESTRAINT = 100;
/** With fewer sentences than this, the cost grows further: the noise in them adds up over the rounds. */
const ENOUGH_SENTENCES = 600;
const FIRST_STEP = 0.02;
/** A candidate this far behind in sharpened score has no say. */
const NEGLIGIBLE = 12;

/**
 * Minimum risk training (Smith and Eisner 2006): climbs the metric of the expected statistics by resilient
 * gradient steps. The objective is smooth, so many weights can be set on a small dev set without chasing noise.
 */
export function minimumRisk(problem: TuningProblem, start: Float64Array): Float64Array {
  const { sentences, varying } = problem;
  const { starts, values, featureCount, statisticCount } = problem.candidates;
  // A feature that seldom has a say would otherwise be free to fit its few sentences.
  const units = problem.units(start).map((unit, feature) => unit * problem.reach(feature));
  const restraint = RESTRAINT * Math.max(1, ENOUGH_SENTENCES / sentences.length);
  const weights = start.slice();
  const steps = units.map((unit) => FIRST_STEP * unit);
  const lastGradient = new Float64Array(featureCount);
  const shares = new Float64Array(problem.size);
  const slopes = new Float64Array(statisticCount);

  for (let step = 0; step < STEPS; step++) {
    const scores = problem.modelScores(weights);
    const totals = new Float64Array(statisticCount);
    for (const sentence of sentences) {
      const [from, to] = [starts[sentence], starts[sentence + 1]];
      let best = -Infinity;
      let sum = 0;
      for (let at = from; at < to; at++) best = Math.max(best, scores[at]);
      for (let at = from; at < to; at++) {
        const deficit = SHARPNESS * (best - scores[at]);
        sum += shares[at] = deficit < NEGLIGIBLE ? Math.exp(-deficit) : 0;
      }
      for (let at = from; at < to; at++)
        if (shares[at] > 0) problem.addStatistics(totals, at, (shares[at] /= sum));
    }

    problem.slopes(totals, slopes);
    const gradient = new Float64Array(featureCount);
    for (const sentence of sentences) {
      const [from, to] = [starts[sentence], starts[sentence + 1]];
      let expected = 0;
      for (let at = from; at < to; at++)
        if (shares[at] > 0) expected += shares[at] * (scores[at] = problem.gain(at, slopes));
      for (let at = from; at < to; at++) {
        if (shares[at] === 0) continue;
        const pull = SHARPNESS * shares[at] * (scores[at] - expected);
        for (let feature = 0; feature < featureCount; feature++)
          gradient[feature] += pull * values[at * featureCount + feature];
      }
    }

    for (const feature of varying) {
      const slope =
        gradient[feature] -
        (2 * restraint * (weights[feature] - start[feature])) / units[feature] ** 2 / sentences.length;
      const agreement = slope * lastGradient[feature];
      steps[feature] *= agreement > 0 ? 1.2 : agreement < 0 ? 0.5 : 1;
      lastGradient[feature] = agreement < 0 ? 0 : slope;
      weights[feature] += Math.sign(lastGradient[feature]) * steps[feature];
    }
  }
  return weights;
}
