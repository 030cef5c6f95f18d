export { UserError } from '../base/errors.ts';
export { compare, type ComparedScore, type CompareOptions } from '../metrics/compare.ts';
export { score } from '../metrics/score.ts';
export type { MetricName } from '../metrics/table.ts';
export type { Score, ScoreOptions } from '../metrics/test-set.ts';
export type { TokenizerName } from '../metrics/tokenizers.ts';
