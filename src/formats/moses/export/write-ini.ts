import { range } from '../../../base/lists.ts';
import type { Manifest } from '../../../model/manifest.ts';
import type { RuleTableFields } from '../../../rules/rule-table.ts';
import { nthName } from '../../../search/features/feature.ts';
import { ORIENTATION_NAMES } from '../../../search/features/reordering.ts';
import type { FeatureKind } from '../features.ts';
import { formatIni } from '../ini.ts';
import { CHART_PARSING, CUBE_PRUNING, LONGEST_PHRASE } from '../settings.ts';
import { exportCounts } from '../weights.ts';

export const FILES = {
  ini: 'moses.ini',
  table: (nth: number): string => nthName('rule-table', nth),
  languageModel: (nth: number): string => `${nthName('lm', nth)}.arpa`,
  reordering: 'reordering-table',
  glue: 'glue-grammar',
};

const GLUE_SPAN = 1000;
const TREE_INPUT = 3;
const FACTORS = 'input-factor=0 output-factor=0';

type Entry = [kind: FeatureKind, name: string, weights: number[], args?: string];

/** `orders` has one for each language model, and `longest` counts the symbols of the longest source side. */
export function iniOf(
  { recipe, weights }: Manifest,
  tables: RuleTableFields[],
  orders: number[],
  longest: number,
): string {
  const { search } = recipe;
  const weigh = (names: string[]): number[] => names.map((name) => weights[name] ?? 0);
  const counts = exportCounts(weights);
  const table = (nth: number, path: string, values: number[]): Entry => [
    'PhraseDictionaryMemory',
    `TranslationModel${nth}`,
    values,
    `num-features=${values.length} path=${path} ${FACTORS} table-limit=${search.options}`,
  ];
  const paths = tables.map(({ scoreNames }, nth) =>
    table(nth, FILES.table(nth), weigh(scoreNames.map((name) => nthName(name, nth)))),
  );
  if (search.type === 'chart') paths.push(table(tables.length, FILES.glue, [counts.glue]));
  const entries: Entry[] = [
    ['UnknownWordPenalty', 'UnknownWordPenalty0', [counts.unknown]],
    ['WordPenalty', 'WordPenalty0', [counts.words]],
    ['PhrasePenalty', 'PhrasePenalty0', [counts.phrases]],
    ...paths,
    ...orders.map((order, nth): Entry => [
      'KENLM',
      `LM${nth}`,
      weigh([nthName('lm', nth)]),
      `factor=0 path=${FILES.languageModel(nth)} order=${order}`,
    ]),
  ];
  if (search.type === 'phrase') entries.push(['Distortion', 'Distortion0', weigh(['distortion'])]);
  if (recipe.features.includes('reordering')) {
    const args = `num-features=6 type=wbe-msd-bidirectional-fe-allff ${FACTORS} path=${FILES.reordering}`;
    entries.push(['LexicalReordering', 'LexicalReordering0', weigh(ORIENTATION_NAMES), args]);
  }
  const limits: Record<string, (string | number)[]> =
    search.type === 'chart'
      ? {
          'search-algorithm': [CHART_PARSING],
          inputtype: [TREE_INPUT],
          'non-terminals': ['X'],
          'max-chart-span': [...tables.map(() => search.maxSpan), GLUE_SPAN],
        }
      : {
          'search-algorithm': [CUBE_PRUNING],
          'distortion-limit': [search.distortionLimit ?? -1],
          'max-phrase-length': [Math.max(LONGEST_PHRASE, longest)],
        };
  return formatIni({
    'input-factors': [0],
    mapping: range(paths.length).map((nth) => `${nth} T ${nth}`),
    ...limits,
    stack: [search.beam],
    'cube-pruning-pop-limit': [search.pops],
    'beam-threshold': [Math.exp(-search.threshold)],
    feature: entries.map(([kind, name, , args = '']) => `${kind} name=${name} ${args}`.trimEnd()),
    weight: entries.map(([, name, values]) => `${name}= ${values.join(' ')}`),
  });
}
