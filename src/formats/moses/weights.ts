/**
 * Moses's weights as ours, and back. The counts differ: Moses's word penalty is negative, and its phrase
 * penalty also counts copied words and glue rules.
 */
import { sum } from '../../base/lists.ts';
import { nthName } from '../../search/features/feature.ts';
import { ORIENTATION_NAMES } from '../../search/features/reordering.ts';
import type { FeatureKind, MosesFeature } from './features.ts';
import { scoreNamesOf } from './import/read-table.ts';
import { LOWEST_SCORE } from './table-lines.ts';

type Weights = Record<string, number>;

/** `glue` is the weighted score of the glue grammar's rule that joins. What Moses lacks has weight 0. */
export function importWeights(features: MosesFeature[], tables: MosesFeature[], glue: number): Weights {
  const of = (kind: FeatureKind): number[] =>
    features.flatMap((one) => (one.kind === kind ? one.weights : []));
  const phrases = sum(of('PhrasePenalty'));
  return Object.fromEntries([
    ...tables.flatMap(({ weights }, table) =>
      scoreNamesOf(weights.length).map((name, column) => [nthName(name, table), weights[column]]),
    ),
    ...of('KENLM').map((weight, nth) => [nthName('lm', nth), weight]),
    ...of('LexicalReordering').map((weight, column) => [ORIENTATION_NAMES[column], weight]),
    ...of('InputFeature').map((weight) => ['input', weight]),
    ['words', -sum(of('WordPenalty'))],
    ...tables.map((_, table) => [nthName('phrases', table), phrases]),
    ['unknown', phrases + LOWEST_SCORE * sum(of('UnknownWordPenalty'))],
    ['distortion', sum(of('Distortion'))],
    ['glue', phrases + glue],
  ]) as Weights;
}

/** The weights of Moses's counts. That of `glue` is for `GLUE_GRAMMAR`. */
export function exportCounts({
  words = 0,
  phrases = 0,
  unknown = 0,
  glue = 0,
}: Weights): Record<'words' | 'phrases' | 'unknown' | 'glue', number> {
  return { words: -words, phrases, unknown: (unknown - phrases) / LOWEST_SCORE, glue: glue - phrases };
}
