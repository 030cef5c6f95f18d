import { UserError } from '../base/errors.ts';
import { interval, pValue, resample } from './bootstrap.ts';
import { type SegmentTexts, openTestSets, type Score, type ScoreOptions } from './test-set.ts';

export const DEFAULT_SAMPLES = 1000;
export const MAX_SAMPLES = 1_000_000;

export interface Resampling {
  samples?: number;
  seed?: number;
}

export interface ComparedScore extends Score {
  /** The mean over the resampled test sets. */
  mean: number;
  /** Half the width of the 95% confidence interval. */
  margin: number;
  /** The p-value of the difference from the baseline, which itself has none. */
  p?: number;
}

/** For each system, one score for each metric. The first is the baseline; `references` are as for `score`. */
export async function compare(
  systems: readonly SegmentTexts[],
  references: readonly SegmentTexts[],
  options: ScoreOptions & Resampling = {},
): Promise<ComparedScore[][]> {
  const { samples = DEFAULT_SAMPLES, seed = 1 } = options;
  if (systems.length < 2) throw new UserError('give a baseline and at least one other system to compare');
  if (!Number.isInteger(samples) || samples < 1 || samples > MAX_SAMPLES) {
    throw new UserError(`samples must be a whole number from 1 to ${MAX_SAMPLES}`);
  }
  const byMetric = (await openTestSets(systems, references, options)).map((testSet) => {
    const statistics = systems.map((hypotheses) => testSet.statistics(hypotheses));
    const scores = statistics.map((own) => testSet.report(own, [`bs:${samples}`, `seed:${seed}`]));
    const resampled = statistics.map((own) => resample(testSet.metric, own, { samples, seed }));
    return scores.map((own, system) => ({
      ...own,
      ...interval(resampled[system]),
      ...(system > 0 && { p: pValue(resampled[0], resampled[system], own.score - scores[0].score) }),
    }));
  });
  return systems.map((_, system) => byMetric.map((scores) => scores[system]));
}
