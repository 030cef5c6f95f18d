import { UserError } from '../../../base/errors.ts';
import { sum } from '../../../base/lists.ts';
import { pack } from '../../../base/packed.ts';
import { VERSION } from '../../../base/version.ts';
import { inputName, readBytes } from '../../../io/text-file.ts';
import { asPrivateAs } from '../../../io/permissions.ts';
import type { NgramModelFields } from '../../../lm/ngram-model.ts';
import { type Manifest, MODEL_FORMAT, MODEL_KIND } from '../../../model/manifest.ts';
import { nameValues, searchModels } from '../../../model/model.ts';
import type { ModelBuffers } from '../../../model/parts.ts';
import { type Recipe, recipeSchema } from '../../../model/recipe.ts';
import { packRuleTable } from '../../../rules/pack-table.ts';
import type { RuleTableFields } from '../../../rules/rule-table.ts';
import { nthName } from '../../../search/features/feature.ts';
import { createFeatures, type FeatureName } from '../../../search/features/index.ts';
import { checkDestination } from '../../../store/destination.ts';
import { saveModel } from '../../../store/model-folder.ts';
import type { TextModelFields } from '../../../text/text-model.ts';
import { Vocabulary } from '../../../text/vocabulary.ts';
import { readArpa } from '../../lm/arpa.ts';
import { type FeatureKind, fileOf, type MosesFeature, readWeightedFeatures } from '../features.ts';
import { readGlue } from '../glue.ts';
import { readIni, wholeSetting } from '../ini.ts';
import { readReordering } from './read-reordering.ts';
import { readTable } from './read-table.ts';
import type { Words } from '../rule.ts';
import { checkMapping, isChart, LONGEST_PHRASE, refuseOtherSections, searchSettings } from '../settings.ts';
import { alignerOf } from './table-aligner.ts';
import { importWeights } from '../weights.ts';

export interface ImportOptions {
  /** The path of moses.ini. */
  ini: string;
  from: string;
  to: string;
  /** The model's folder. */
  out: string;
  note?: (message: string) => void;
}

/** Like Moses, it takes a line for one sentence, and lets a rule change or spell out a number. */
const TEXT = { case: 'keep', numbers: 'digits' } as const;

/** What our language models weigh together, and what our pruning threshold was chosen for. */
const LM_WEIGHT = 0.11;

const UNTRAINED: Manifest['training'] = {
  seed: 0,
  pairs: 0,
  skipped: { empty: 0, tooLong: 0, mismatched: 0 },
  monolingualLines: [],
  dictionaryEntries: 0,
  reordering: 0,
  dev: { sentences: 0, heldOut: false },
  curve: [],
  rerankCurve: [],
};

/** Sets the glue grammar apart from the other tables, and weighs its rule that joins. */
async function separateGlue(paths: MosesFeature[], ini: string): Promise<[MosesFeature[], glue: number]> {
  const joins = await Promise.all(paths.map((table) => readGlue(fileOf(table, ini), table.weights.length)));
  const tables = paths.filter((_, nth) => !joins[nth]);
  if (tables.length === 0 || tables.length !== paths.length - 1)
    throw new UserError(`${inputName(ini)}: chart search needs a rule table and one glue grammar`);
  return [
    tables,
    sum(joins.flatMap((scores = [], nth) => scores.map((score, at) => score * paths[nth].weights[at]))),
  ];
}

async function readLanguageModel(
  path: string,
  target: Vocabulary,
  note: ImportOptions['note'],
): Promise<NgramModelFields> {
  for await (const bytes of readBytes(path)) {
    if (bytes.toString('latin1', 0, 8) !== 'mmap lm ') break;
    throw new UserError(
      `${path} is in KenLM's binary format, which is not supported. Name the ARPA file instead`,
    );
  }
  return readArpa(path, target, { onWarning: note });
}

/** How many times as far apart these weights put scores as ours do, judged by the language models. */
function scaleOf(features: MosesFeature[]): number {
  const size = sum(features.map(({ kind, weights }) => (kind === 'KENLM' ? Math.abs(weights[0]) : 0)));
  return Math.max(1, size / LM_WEIGHT);
}

/** Saves a Moses system as a model that gives each derivation Moses's score. Its text is pretokenised. */
export async function importMoses({ ini: path, from, to, out, note }: ImportOptions): Promise<Manifest> {
  checkDestination(out, { from, to });
  const ini = await readIni(path);
  refuseOtherSections(ini);
  const features = readWeightedFeatures(ini);
  const all = (kind: FeatureKind): MosesFeature[] => features.filter((feature) => feature.kind === kind);
  for (const kind of ['PhraseDictionaryMemory', 'KENLM'] as const)
    if (all(kind).length === 0) throw new UserError(`${inputName(path)} has no ${kind} feature`);
  const paths = all('PhraseDictionaryMemory');
  checkMapping(ini, paths);
  const isHierarchical = isChart(ini);
  const [ordering] = [...all('LexicalReordering'), ...all('Distortion')];
  if (isHierarchical && ordering) throw ordering.fail(`${ordering.kind} is not supported in chart search`);

  const [tables, glue] = isHierarchical ? await separateGlue(paths, path) : [paths, 0];
  const [tableFiles, modelFiles, [reorderingFile]] = [tables, all('KENLM'), all('LexicalReordering')].map(
    (some) => some.map((feature) => fileOf(feature, path)),
  );
  const search = searchSettings(ini, paths, tables, scaleOf(features));
  const longest =
    search.type === 'chart'
      ? search.maxSpan
      : (wholeSetting(ini, 'max-phrase-length', 1, 1000) ?? LONGEST_PHRASE);
  const order: FeatureName[] = isHierarchical
    ? ['glue']
    : reorderingFile
      ? ['distortion', 'reordering']
      : ['distortion'];
  const recipe: Recipe = recipeSchema.parse({
    description: 'Imported from Moses',
    source: TEXT,
    target: TEXT,
    rules: { type: isHierarchical ? 'hierarchical' : 'phrase' },
    features: ['rules', 'lm', 'words', 'phrases', 'unknown', 'input', ...order],
    search,
  });

  const words: Words = { source: new Vocabulary(), target: new Vocabulary() };
  const buffers: ModelBuffers = {};
  for (const [nth, file] of modelFiles.entries())
    buffers[nthName('lm', nth)] = pack(await readLanguageModel(file, words.target, note));
  const reordering = reorderingFile ? await readReordering(reorderingFile, words) : undefined;
  const rules: RuleTableFields[] = [];
  for (const [nth, file] of tableFiles.entries())
    rules.push(
      packRuleTable(
        await readTable(file, tables[nth].weights.length, { words, isHierarchical, longest, reordering }),
      ),
    );
  rules.forEach((table, nth) => (buffers[nthName('rules', nth)] = pack(table)));
  buffers.aligner = pack(alignerOf(rules, words));
  for (const [side, language] of [
    ['source', from],
    ['target', to],
  ] as const) {
    const settings = { ...TEXT, language, pretokenized: true, wholeLines: true };
    buffers[side] = pack<TextModelFields>({ ...words[side].fields(), settings });
  }

  const given = importWeights(features, tables, glue);
  const { names, initialWeights } = createFeatures(recipe.features, searchModels(buffers));
  const weights = nameValues(
    names.map((name, at) => given[name] ?? initialWeights[at]),
    names,
  );
  const header = { kind: MODEL_KIND, format: MODEL_FORMAT, writtenBy: VERSION, from, to } as const;
  const description = {
    ...header,
    recipeName: 'moses',
    recipe,
    weights,
    rerankWeights: {},
    training: UNTRAINED,
  };
  return saveModel(
    out,
    description,
    Object.entries(buffers),
    asPrivateAs([...tableFiles, ...modelFiles], out),
  );
}
