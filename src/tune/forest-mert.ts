import type { Random } from '../base/random.ts';
import type { CompactForests } from '../forest/compact-forest.ts';
import { ForestEnvelope } from '../forest/envelope.ts';
import type { WordMetric } from '../metrics/metric.ts';
import { PoolBuilder, type CandidatePool, joinCandidates } from './pool.ts';
import { LineSearch } from './line-search.ts';
import { climb, REACH } from './mert.ts';
import { TuningProblem } from './problem.ts';

/** Each derivation that is the best of its forest somewhere within reach along `direction`. */
export function envelopeCandidates(
  shards: CompactForests[],
  metric: WordMetric,
  weights: Float64Array,
  direction: Float64Array,
): CandidatePool {
  const candidates = new PoolBuilder(weights.length, metric);
  let sentence = 0;
  for (const forests of shards) {
    for (let index = 0; index + 1 < forests.edgeStarts.length; index++, sentence++) {
      new ForestEnvelope(forests, index, weights, direction).trace(REACH, (words, values) =>
        candidates.add(sentence, words, values),
      );
      candidates.endSentence();
    }
  }
  return candidates.fields();
}

/**
 * MERT over forests (Kumar et al. 2009). Each line search is exact over every derivation in this round's
 * forests, together with the k-best lists of all rounds.
 */
export function forestMert(
  problem: TuningProblem,
  start: Float64Array,
  random: Random,
  forests: CompactForests[],
): Float64Array {
  const { metric, sentences, candidates } = problem;
  return climb(problem, start, random, 1, (weights, direction) => {
    const joint = new TuningProblem(
      joinCandidates(candidates, envelopeCandidates(forests, metric, weights, direction)),
      metric,
      { sentences },
    );
    return new LineSearch(joint, weights).improve(weights, direction, REACH);
  });
}
