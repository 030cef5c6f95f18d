/** How likely each word is to be right: a logistic model of its evidence. docs/confidence.md has the method. */
import { sum } from '../../base/lists.ts';
import { type Evidence } from './evidence.ts';

export type ConfidenceWeights = Record<string, number>;

/** For a model that was never fitted, and where a fit starts. They use only what every model knows. */
export const STANDARD_CONFIDENCE: ConfidenceWeights = {
  bias: -2.3,
  share: 3,
  occurrences: 0.15,
  guess: -2.5,
};

/** In words of evidence: how firmly a weight keeps to its standard value. */
const RESTRAINT = 20;
const SWEEPS = 200;

const logistic = (odds: number): number => 1 / (1 + Math.exp(-odds));

function oddsOf(evidence: Evidence, weights: ConfidenceWeights): number {
  let odds = 0;
  for (const name in evidence) odds += evidence[name] * (weights[name] ?? 0);
  return odds;
}

export const confidenceOf = (evidence: Evidence, weights: ConfidenceWeights): number =>
  logistic(oddsOf(evidence, weights));

/** By word: whether the reference has it, as often as the words up to it do. */
export function markRight<Word>(words: readonly Word[], reference: ArrayLike<Word>): boolean[] {
  const left = Array.from(reference);
  return words.map((word) => left.includes(word) && left.splice(left.indexOf(word), 1).length > 0);
}

/** Logistic regression, by Newton's steps on one centred feature at a time. */
export function fitConfidence(evidence: readonly Evidence[], isRight: readonly boolean[]): ConfidenceWeights {
  const weights = { ...STANDARD_CONFIDENCE };
  const odds = Float64Array.from(evidence, (one) => oddsOf(one, weights));
  const columns = [...new Set(evidence.flatMap(Object.keys))].map((name) => {
    const values = Float64Array.from(evidence, (one) => one[name] ?? 0);
    const mean = name === 'bias' ? 0 : sum(values) / values.length;
    const centred = values.map((value) => value - mean);
    const variance = sum(centred.map((value) => value ** 2)) / values.length;
    return { name, mean, centred, restraint: RESTRAINT * Math.max(variance, 0.05), moved: 0 };
  });
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const chances = odds.map(logistic);
    for (const column of columns) {
      const { centred, restraint } = column;
      let [slope, curve] = [-restraint * column.moved, restraint];
      for (let word = 0; word < odds.length; word++) {
        slope += centred[word] * (Number(isRight[word]) - chances[word]);
        // The most that the logistic can curve, so that no step overshoots.
        curve += centred[word] ** 2 / 4;
      }
      const step = slope / curve;
      column.moved += step;
      for (let word = 0; word < odds.length; word++) {
        odds[word] += step * centred[word];
        chances[word] += (step * centred[word]) / 4;
      }
    }
  }
  for (const { name, mean, moved } of columns) {
    weights[name] = (weights[name] ?? 0) + moved;
    weights.bias -= mean * moved;
  }
  return weights;
}
