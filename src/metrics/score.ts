import { type SegmentTexts, openTestSets, type Score, type ScoreOptions } from './test-set.ts';

/**
 * One score for each metric. Each of `references` is a whole translation of the test set, as a file
 * would hold it: `references[r][n]` goes with `hypotheses[n]`.
 */
export async function score(
  hypotheses: SegmentTexts,
  references: readonly SegmentTexts[],
  options: ScoreOptions = {},
): Promise<Score[]> {
  const testSets = await openTestSets([hypotheses], references, options);
  return testSets.map((testSet) => testSet.report(testSet.statistics(hypotheses)));
}
