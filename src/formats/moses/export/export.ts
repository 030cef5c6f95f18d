import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../base/errors.ts';
import { writeAtomically } from '../../../io/atomic-file.ts';
import { makeFolder, namesIn } from '../../../io/folders.ts';
import { asPrivateAs, type Permissions } from '../../../io/permissions.ts';
import type { Model } from '../../../model/model.ts';
import { partOf, partsOf } from '../../../model/parts.ts';
import type { FeatureName } from '../../../search/features/index.ts';
import { refuseOverwrite } from '../../../store/destination.ts';
import { modelPaths } from '../../../store/model-files.ts';
import { loadAsStored } from '../../../store/model-folder.ts';
import { Vocabulary } from '../../../text/vocabulary.ts';
import { writeArpa } from '../../lm/arpa.ts';
import { escapeWord, needsEscaping, respell } from './escape.ts';
import { GLUE_GRAMMAR } from '../glue.ts';
import type { Words } from '../rule.ts';
import { rulesOf } from '../table-rules.ts';
import { FILES, iniOf } from './write-ini.ts';
import { reorderingLines, ruleLines } from './write-tables.ts';

export interface ExportOptions {
  /** The model's folder. */
  model: string;
  /** A folder that is absent or empty. */
  out: string;
  /** Leaves out the parts around the search that Moses lacks, instead of refusing them. */
  searchOnly?: boolean;
}

const PORTABLE: FeatureName[] = [
  'rules',
  'lm',
  'words',
  'phrases',
  'unknown',
  'input',
  'glue',
  'distortion',
  'reordering',
];

const named = (parts: Record<string, unknown>): string[] => Object.keys(parts).filter((name) => parts[name]);

function refuseUnportable(
  { manifest: { recipe, weights }, buffers, corrections, glossary }: Model,
  orders: number[],
  longest: number,
  searchOnly = false,
): void {
  const { search } = recipe;
  const inSearch = [
    ...recipe.features
      .filter((name) => ![...PORTABLE, 'matches'].includes(name))
      .map((name) => `the feature ${name}`),
    ...named({
      segmentation: recipe.segmentation,
      wordParts: partOf(buffers, 'target').firstPart,
      'a phrase penalty for each table': Object.entries(weights).some(
        ([name, weight]) => name.startsWith('phrases-') && weight !== weights.phrases,
      ),
      'search.maxVacancies': search.type === 'phrase' && search.maxVacancies !== null,
      'search.maxVacancyDistance': search.type === 'phrase' && search.maxVacancyDistance !== null,
      'rules longer than search.maxSpan': search.type === 'chart' && longest > search.maxSpan,
      'a language model of order 1': orders.includes(1),
    }),
  ];
  if (inSearch.length > 0)
    throw new UserError(`Moses cannot run this model, which has ${inSearch.join(', ')}`);
  const around = named({
    rerank: recipe.rerank,
    matches: recipe.matches,
    restore: recipe.restore,
    similarWords: recipe.similarWords,
    transliteration: 'transliterator' in buffers,
    corrections: corrections?.length,
    glossary: glossary?.length,
  });
  if (around.length > 0 && !searchOnly)
    throw new UserError(
      `Moses cannot run this model's ${around.join(', ')}. Give --search-only to export the rest`,
    );
}

/** A failure takes away what was written. */
async function fillFolder(
  out: string,
  limit: Permissions,
  write: (pathOf: (name: string) => string) => Promise<void>,
): Promise<void> {
  refuseOverwrite(out);
  if (namesIn(out).length > 0) throw new UserError(`${out} is not empty. Choose another --out`);
  makeFolder(out, limit);
  const written: string[] = [];
  try {
    await write((name) => written[written.push(join(out, name)) - 1]);
  } catch (error) {
    for (const path of written) rmSync(path, { force: true });
    throw error;
  }
}

/** Writes a model's search as a Moses system. `escaped` says whether its words, and so its input, are escaped. */
export async function exportMoses({
  model: folder,
  out,
  searchOnly,
}: ExportOptions): Promise<{ escaped: boolean }> {
  const model = await loadAsStored(folder);
  const { manifest, buffers } = model;
  const tables = partsOf(buffers, 'rules');
  const languageModels = partsOf(buffers, 'lm');
  const orders = languageModels.map(({ counts }) => counts.length);
  let longest = 0;
  for (const table of tables) {
    let isEmpty = true;
    for (const { source } of rulesOf(table)) {
      longest = Math.max(longest, source.length);
      isEmpty = false;
    }
    if (isEmpty)
      throw new UserError(
        `${folder} has a table with no rules, which Moses cannot use. Train it on more text`,
      );
  }
  refuseUnportable(model, orders, longest, searchOnly);

  const [source, target] = [partOf(buffers, 'source'), partOf(buffers, 'target')];
  const own: Words = { source: new Vocabulary(source), target: new Vocabulary(target) };
  const escaped = !source.settings.pretokenized || needsEscaping(own);
  const spell = escaped ? escapeWord : String;
  const words: Words = { source: respell(own.source, spell), target: respell(own.target, spell) };
  // A language model from elsewhere has words that no rule gives, and whose spellings were not kept.
  const slots = Math.max(...languageModels.map(({ unigramSlots }) => unigramSlots));
  for (let nth = 0; words.target.size < slots; nth++) words.target.add(`&unused${nth};`);

  const isHierarchical = manifest.recipe.search.type === 'chart';
  const limit = asPrivateAs(modelPaths(folder), out);
  await fillFolder(out, limit, async (pathOf) => {
    for (const [nth, table] of tables.entries())
      await writeAtomically(pathOf(FILES.table(nth)), ruleLines(table, words, isHierarchical), limit);
    for (const [nth, fields] of languageModels.entries())
      await writeArpa(pathOf(FILES.languageModel(nth)), fields, words.target, limit);
    if (isHierarchical) await writeAtomically(pathOf(FILES.glue), GLUE_GRAMMAR, limit);
    if (manifest.recipe.features.includes('reordering'))
      await writeAtomically(pathOf(FILES.reordering), reorderingLines(tables, words), limit);
    // Last, so that an interrupted export cannot pass for a system.
    await writeAtomically(pathOf(FILES.ini), iniOf(manifest, tables, orders, longest), limit);
  });
  return { escaped };
}
