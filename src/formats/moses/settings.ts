/** The sections of moses.ini that say how to search. */
import { searchSchema, type SearchSettings } from '../../search/settings.ts';
import type { MosesFeature } from './features.ts';
import { type Ini, wholeSetting } from './ini.ts';

export const CUBE_PRUNING = 1;
export const CHART_PARSING = 3;
export const LONGEST_PHRASE = 20;
const DEFAULT_SPAN = 20;
const DEFAULT_TABLE_LIMIT = 20;
const DEFAULT_STACK = 200;
const DEFAULT_POPS = 1000;
/** Moses's plain search tries every extension of a stack. This many pops for each hypothesis stand in for that. */
const POPS_PER_HYPOTHESIS = 50;
const LARGEST_SETTING = 1_000_000;
/** Stands for the limits that Moses lifts with 0. */
const NO_LIMIT = 100_000;

/** Sections that are read elsewhere, or that change only what Moses prints or how it runs. */
const FREE = `feature weight mapping search-algorithm distortion-limit max-chart-span max-phrase-length stack
  beam-threshold cube-pruning-pop-limit threads verbose v description n-best-list n-best-factor no-cache
  print-alignment-info print-alignment-info-in-n-best report-segmentation cube-pruning-lazy-scoring
  cube-pruning-deterministic-search cube-pruning-diversity stack-diversity`.split(/\s+/);

/** Sections that can have only these values. */
const FIXED = new Map([
  ['input-factors', /^0$/],
  ['output-factors', /^0$/],
  ['inputtype', /^[0-3]$/],
  ['non-terminals', /^X$/],
  ['search-algorithm', /^[013]$/],
  ['decoding-graph-backoff', /^0$/],
]);

export function refuseOtherSections(ini: Ini): void {
  for (const [name, lines] of ini) {
    const values = FIXED.get(name);
    if (!values && !FREE.includes(name)) {
      const isOld = /^(?:ttable|lmodel|distortion)-file$/.test(name);
      const remedy = isOld ? ". Convert the file with Moses's convert-moses-ini-to-v2.perl" : '';
      throw lines[0].fail(`[${name}] is not supported${remedy}`);
    }
    const other = lines.find(({ words }) => values && !values.test(words.join(' ')));
    if (other) throw other.fail(`[${name}] ${other.words.join(' ')} is not supported`);
  }
}

/** Each table must be a way to translate by itself, as the first step of a path of its own. */
export function checkMapping(ini: Ini, tables: MosesFeature[]): void {
  const lines = ini.get('mapping') ?? [];
  lines.forEach(({ words, fail }, nth) => {
    const step = (words.length === 2 ? ['0', ...words] : words).join(' ');
    if (step !== `${nth} T ${nth}` || nth >= tables.length)
      throw fail(
        `[mapping] ${step} is not supported. Each table needs a line of its own: 0 T 0, 1 T 1 and so on`,
      );
  });
  const unused = tables.at(lines.length);
  if (unused) throw unused.fail(`[mapping] does not use ${unused.name}`);
}

export const isChart = (ini: Ini): boolean =>
  ini.get('search-algorithm')?.[0].words[0] === `${CHART_PARSING}`;

function shared(tables: MosesFeature[], what: string, valueOf: (table: MosesFeature) => number): number {
  const other = tables.find((table) => valueOf(table) !== valueOf(tables[0]));
  if (other)
    throw other.fail(`${tables[0].name} and ${other.name} differ in ${what}, which is not supported`);
  return valueOf(tables[0]);
}

function spanOf(ini: Ini, path: number): number {
  const span = wholeSetting(ini, 'max-chart-span', 0, LARGEST_SETTING, path);
  return Math.min(250, (span ?? DEFAULT_SPAN) || Infinity);
}

function thresholdOf(ini: Ini): number | undefined {
  const line = ini.get('beam-threshold')?.[0];
  if (!line) return undefined;
  const threshold = Math.min(NO_LIMIT, -Math.log(Number(line.words.join(' '))));
  if (threshold > 0) return threshold;
  throw line.fail('[beam-threshold] must be at least 0 and below 1');
}

/**
 * What the file leaves open is as in Moses, but for the threshold: ours, stretched by `scale` to suit the weights.
 * `paths` lists every table of the mapping, and `tables` those that are not glue.
 */
export function searchSettings(
  ini: Ini,
  paths: MosesFeature[],
  tables: MosesFeature[],
  scale: number,
): SearchSettings {
  const usual = searchSchema.parse({ type: isChart(ini) ? 'chart' : 'phrase' });
  const beam = wholeSetting(ini, 'stack', 1, LARGEST_SETTING) ?? DEFAULT_STACK;
  const isPlain = !wholeSetting(ini, 'search-algorithm', 0, CHART_PARSING);
  const pruning = {
    beam,
    pops:
      wholeSetting(ini, 'cube-pruning-pop-limit', 1, LARGEST_SETTING) ??
      (isPlain ? Math.min(LARGEST_SETTING, POPS_PER_HYPOTHESIS * beam) : DEFAULT_POPS),
    threshold: thresholdOf(ini) ?? usual.threshold * scale,
    options: shared(
      tables,
      'table-limit',
      ({ args }) => Number(args.get('table-limit') ?? DEFAULT_TABLE_LIMIT) || NO_LIMIT,
    ),
  };
  if (usual.type === 'chart') {
    const maxSpan = shared(tables, '[max-chart-span]', (table) => spanOf(ini, paths.indexOf(table)));
    return { ...usual, ...pruning, maxSpan };
  }
  const limit = wholeSetting(ini, 'distortion-limit', -1, 250) ?? -1;
  return { ...usual, ...pruning, distortionLimit: limit < 0 ? null : limit };
}
