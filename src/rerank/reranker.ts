import type { Lattice } from '../lattice/lattice.ts';
import { CandidateList } from './candidate-list.ts';
import type { Candidate } from './candidate.ts';
import { JUDGES } from './judges/index.ts';
import type { AnyJudgeType, Assign, Judge, JudgeContext } from './judges/judge.ts';
import type { RerankSettings } from './settings.ts';

export interface Scored {
  candidate: Candidate;
  score: number;
  /** Unweighted, by feature. */
  values: Float64Array;
  /** The features that a judge has shared among the words. */
  byWord: [feature: number, scores: Float64Array][];
}

/**
 * Each candidate's score and values in the first pass, in rows of `width`. One that no search derived takes
 * those of its donor, or else of the first that has a derivation, so that the judges alone decide between the two.
 */
export function scoreFirstPass(candidates: readonly Candidate[], width: number): Scored[] {
  const leader = candidates.find(({ derivation }) => derivation)?.derivation;
  const rows = new Float64Array(candidates.length * width);
  return candidates.map((candidate, row) => {
    const { derivation = leader } = candidate.repairs?.donor ?? candidate;
    const values = rows.subarray(row * width, (row + 1) * width);
    derivation?.addValues(values);
    return { candidate, score: derivation?.score ?? 0, values, byWord: [] };
  });
}

/** The second pass: its judges score a long list of candidates, by features of the whole sentence. */
export class Reranker {
  /** The first pass's features, then the judges'. */
  readonly featureNames: string[];
  /** About what tuning gives some of the judges' features. A dev set is too small to find them from zero. */
  readonly usualWeights: Record<string, number> = {};
  readonly list = new CandidateList();
  private readonly judges: Judge[];

  constructor(
    firstPassFeatures: readonly string[],
    { features, posteriorScale }: RerankSettings,
    partsOf: (name: string) => object[],
    search: JudgeContext['search'],
  ) {
    this.featureNames = [...firstPassFeatures];
    const declare = (name: string, usual?: number): number => {
      if (usual !== undefined) this.usualWeights[name] = usual;
      return this.featureNames.push(name) - 1;
    };
    this.judges = features.map((name) => {
      const type: AnyJudgeType = JUDGES[name];
      return type.create({ declare, posteriorScale, search }, type.part ? partsOf(type.part) : []);
    });
  }

  /** The candidates in the same order, with every feature's value and their scores under `weights`. */
  judge(candidates: readonly Candidate[], lattice: Lattice, weights: Float64Array): Scored[] {
    const { list } = this;
    const scored = scoreFirstPass(candidates, this.featureNames.length);
    list.clear();
    for (const { candidate, score } of scored) list.add(candidate, lattice, score);
    const assign: Assign = (candidate, feature, value, byWord) => {
      scored[candidate].values[feature] = value;
      if (byWord) scored[candidate].byWord.push([feature, byWord]);
    };
    for (const judge of this.judges) judge(list, assign);
    for (const one of scored) {
      one.score = 0;
      for (let feature = 0; feature < weights.length; feature++)
        one.score += weights[feature] * one.values[feature];
    }
    return scored;
  }
}
