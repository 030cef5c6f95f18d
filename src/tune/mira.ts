import { range } from '../base/lists.ts';
import type { Random } from '../base/random.ts';
import type { TuningProblem } from './problem.ts';

const EPOCHS = 20;
const LARGEST_STEP = 0.01;
/** What a point of the metric on one sentence is worth in model score. */
const MARGIN = 0.1;

/**
 * Batch MIRA (Cherry and Foster 2012). A candidate's gain is measured against the model's current
 * translation of the whole dev set, so output that grows too short or too long is pulled back.
 */
export function mira(problem: TuningProblem, start: Float64Array, random: Random): Float64Array {
  const { sentences } = problem;
  const { starts, values, featureCount, statisticCount } = problem.candidates;
  const weights = start.slice();
  const weightSums = new Float64Array(featureCount);
  const difference = new Float64Array(featureCount);
  const slopes = new Float64Array(statisticCount);
  const chosen = problem.winners(problem.modelScores(weights));
  const totals = problem.totals(chosen);
  const scale = MARGIN * sentences.length;
  let best = { weights: start, score: -Infinity };

  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    for (const index of random.shuffle(range(sentences.length))) {
      problem.slopes(totals, slopes);
      let [hope, fear, top] = [0, 0, 0];
      let [hopeScore, fearScore, topScore] = [-Infinity, -Infinity, -Infinity];
      for (let candidate = starts[sentences[index]]; candidate < starts[sentences[index] + 1]; candidate++) {
        const score = problem.modelScore(candidate, weights);
        const gain = scale * problem.gain(candidate, slopes);
        if (score + gain > hopeScore) [hope, hopeScore] = [candidate, score + gain];
        if (score - gain > fearScore) [fear, fearScore] = [candidate, score - gain];
        if (score > topScore) [top, topScore] = [candidate, score];
      }
      problem.addStatistics(totals, chosen[index], -1);
      problem.addStatistics(totals, top, 1);
      chosen[index] = top;

      let loss = scale * (problem.gain(hope, slopes) - problem.gain(fear, slopes));
      let norm = 0;
      for (const feature of problem.varying) {
        difference[feature] = values[hope * featureCount + feature] - values[fear * featureCount + feature];
        loss -= weights[feature] * difference[feature];
        norm += difference[feature] ** 2;
      }
      const step = loss > 0 && norm > 0 ? Math.min(LARGEST_STEP, loss / norm) : 0;
      for (let feature = 0; feature < featureCount; feature++) {
        weights[feature] += step * difference[feature];
        weightSums[feature] += weights[feature];
      }
    }
    if (epoch % 4 !== 0) continue;
    const averaged = weightSums.map((total) => total / (epoch * sentences.length));
    const score = problem.evaluate(averaged);
    if (score > best.score) best = { weights: averaged, score };
  }
  return best.weights;
}
