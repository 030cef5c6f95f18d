import { UserError } from '../base/errors.ts';
import { type Artifact, read } from '../jobs/artifact.ts';
import type { Stages } from '../jobs/stages.ts';
import type { TrainingRecord } from '../model/manifest.ts';
import type { CorpusFacts, RecipePlan } from '../model/recipe-plan.ts';
import type { Recipe } from '../model/recipe.ts';
import { nthName } from '../search/features/feature.ts';
import type { TextModelFields } from '../text/text-model.ts';
import { trainAligner } from './alignment-stages.ts';
import { cleanCorpus, measureReordering } from './corpus-stages.ts';
import type { Pairs } from './dev-split.ts';
import { estimateLanguageModels, importLanguageModel } from './lm-stages.ts';
import { buildRules } from './rule-stages.ts';
import { prepareText } from './text-stages.ts';

export interface TrainingData {
  pairs: Pairs;
  /** Target-language texts, and ARPA files; each gives a language model of its own. */
  monolingual: string[][];
  arpaFiles: string[];
  pretokenized: boolean;
  encoding: string | undefined;
}

/** A model's files by role. */
export interface ModelArtifacts extends Record<string, Artifact> {
  source: Artifact<TextModelFields>;
  target: Artifact<TextModelFields>;
}

export interface Parts extends Pick<TrainingRecord, 'pairs' | 'skipped' | 'reordering'> {
  recipe: Recipe;
  files: ModelArtifacts;
}

export function describeSkipped(
  { empty, tooLong, mismatched }: TrainingRecord['skipped'],
  limits: Recipe['corpus'],
): string {
  return (
    `${empty} with an empty side, ${tooLong} over ${limits.maxLength} words, ` +
    `${mismatched} with one side over ${limits.maxRatio} times the other`
  );
}

/** Everything in a model but its weights. Facts that `facts` lacks are measured on the way. */
export async function trainParts(
  stages: Stages,
  data: TrainingData,
  plan: RecipePlan,
  facts: CorpusFacts,
): Promise<Parts> {
  const { pairs, monolingual, pretokenized } = data;
  const early = plan.resolve(facts);
  const [source, target] = await Promise.all([
    prepareText(stages, `Reading ${facts.from}`, { ...early.source, language: facts.from, pretokenized }, [
      pairs.source,
    ]),
    prepareText(stages, `Reading ${facts.to}`, { ...early.target, language: facts.to, pretokenized }, [
      pairs.target,
      ...monolingual,
    ]),
  ]);

  const { counts, ...bitext } = await stages.run(cleanCorpus, {
    source: source.texts[0],
    target: target.texts[0],
    limits: early.corpus,
  });
  const { pairs: kept, skipped } = read(counts);
  const reasons = describeSkipped(skipped, early.corpus);
  if (kept === 0) throw new UserError(`the corpus has no pair to train on (${reasons})`);
  stages.note(`Training on ${kept} pairs${kept < pairs.source.length ? `; skipped ${reasons}` : ''}`);

  const links = [];
  for (const { symmetrize, ...settings } of early.alignments) {
    links.push(...(await trainAligner(stages, 'Aligning words', bitext, settings, symmetrize)).links);
  }
  const reordering =
    facts.reordering ?? read((await stages.run(measureReordering, { links: links[0] })).measure).reordering;
  const recipe = plan.resolve({ ...facts, reordering });

  const [languageModels, rules] = await Promise.all([
    estimateLanguageModels(stages, target.texts, recipe.lm.order),
    buildRules(stages, bitext, links, recipe.rules),
  ]);
  for (const path of data.arpaFiles)
    languageModels.push(await importLanguageModel(stages, path, target.model, data.encoding));

  const files: ModelArtifacts = { source: source.model, target: target.model, rules };
  languageModels.forEach((model, nth) => (files[nthName('lm', nth)] = model));
  return { recipe, files, pairs: kept, skipped, reordering };
}
