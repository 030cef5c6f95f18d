import { UserError } from '../../base/errors.ts';
import type { Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import { addPart, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import type { Stages } from '../../jobs/stages.ts';
import type { TrainingRecord } from '../../model/manifest.ts';
import type { CorpusFacts, RecipePlan } from '../../model/recipe-plan.ts';
import type { Recipe } from '../../model/recipe.ts';
import type { RuleTableFields } from '../../rules/rule-table.ts';
import { alignBitext, type AlignedBitext, type Vocabularies } from '../align/aligned-bitext.ts';
import type { Bitext } from '../align/alignment-stages.ts';
import { cleanCorpus, joinBitexts, measureRareWords, measureReordering } from '../data/corpus-stages.ts';
import { findStems } from '../data/segmenter-stages.ts';
import { forTeaching } from '../data/teaching-pairs.ts';
import { tokenizeCorpus } from '../data/tokenized-corpus.ts';
import type { TrainingData } from '../data/training-data.ts';
import { trainJudgeParts } from './judge-stages.ts';
import { estimateLanguageModels, importLanguageModel } from './lm-stages.ts';
import { withMeaning, withTiedNegations } from './meaning-stages.ts';
import { findHabits, indexMatches, storeMemory } from './memory-stages.ts';
import { buildRules, learnNullWord } from './rule-stages.ts';
import { trainTransliterator } from './transliteration-stages.ts';

type Counts = Pick<TrainingRecord, 'pairs' | 'skipped'>;

export interface UntunedModel extends Counts {
  facts: CorpusFacts & Pick<TrainingRecord, 'reordering'>;
  recipe: Recipe;
  files: ModelArtifacts;
  words: Vocabularies;
}

/** The counts are those of the first segmentation. */
async function clean(
  stages: Stages,
  bitexts: Bitext[],
  limits: Recipe['corpus'],
  links: Artifact<Sequences> | undefined,
): Promise<{ bitexts: Bitext[]; counts: Counts; links?: Artifact<Sequences> }> {
  const cleaned = await Promise.all(
    bitexts.map((bitext) => stages.run(cleanCorpus, { ...bitext, links, limits })),
  );
  const { pairs, skipped } = read(cleaned[0].counts);
  const reasons =
    `${skipped.empty} with an empty side, ${skipped.tooLong} over ${limits.maxLength} words, ` +
    `${skipped.mismatched} with one side over ${limits.maxRatio} times the other`;
  if (cleaned.some(({ counts }) => read(counts).pairs === 0)) {
    throw new UserError(`the corpus has no pair to train on (${reasons})`);
  }
  stages.note(
    `Training on ${pairs} pairs${Object.values(skipped).some(Boolean) ? `; skipped ${reasons}` : ''}`,
  );
  return {
    bitexts: cleaned.map(({ source, target }) => ({ source, target })),
    counts: { pairs, skipped },
    links: links && cleaned[0].links,
  };
}

async function addMemory(stages: Stages, files: ModelArtifacts, { pairs }: TrainingData): Promise<void> {
  const memory = await storeMemory(stages, pairs);
  addPart(files, 'memory', memory);
  addPart(files, 'memory-index', (await stages.run(indexMatches, memory)).matches);
  addPart(files, 'habits', (await stages.run(findHabits, memory)).habits);
}

/**
 * Everything in a model but its weights. Facts that `facts` lacks are measured on the way. `earlier` was trained
 * on nearly the same corpus, and lends what is slow to learn.
 */
export async function trainParts(
  stages: Stages,
  data: TrainingData,
  plan: RecipePlan,
  facts: CorpusFacts,
  seed: number,
  earlier?: UntunedModel,
): Promise<UntunedModel> {
  const early = plan.resolve(facts);
  const taught = forTeaching(data, facts.to);
  const { bitexts: whole, words, targetTexts, files } = await tokenizeCorpus(stages, taught, early, facts);
  if (data.pairs.links && early.segmentation)
    throw new UserError("--alignments links whole tokens, but the recipe's segmentation cuts them");
  const links = data.pairs.links && stages.put('links', data.pairs.links);
  const { bitexts, counts, links: given } = await clean(stages, whole, early.corpus, links);
  const alignAll = async (): Promise<AlignedBitext[]> => {
    const all: AlignedBitext[] = [];
    const isPooled = early.segmentation?.tables === 'pooled';
    for (const bitext of isPooled ? [await joinBitexts(stages, bitexts)] : bitexts) {
      const own = await alignBitext(stages, bitext, words, given ? [] : early.alignments);
      all.push(given ? { ...own, links: [given] } : own);
    }
    return all;
  };
  // A step that cannot be sharded runs beside one that can, so that no thread is idle.
  const [aligned] = await Promise.all([alignAll(), addMemory(stages, files, data)]);
  const reordering =
    facts.reordering ??
    read((await stages.run(measureReordering, { links: aligned[0].links[0] })).measure).reordering;
  const rareWords =
    facts.rareWords ?? read((await stages.run(measureRareWords, aligned[0].bitext.target)).measure).share;
  const recipe = plan.resolve({ ...facts, reordering, rareWords });

  addPart(files, 'aligner', aligned[0].aligner);
  const addStemsAndMeaning = async (): Promise<void> => {
    if (recipe.similarWords) {
      const { stems } = await stages.run(findStems, { model: words.source, text: aligned[0].bitext.source });
      addPart(files, 'stems', stems);
    }
    Object.assign(files, await withMeaning(stages, files, recipe));
  };
  const studied = addStemsAndMeaning();
  const tablesFor = (settings: Recipe['rules']): Promise<Artifact<RuleTableFields>[]> =>
    Promise.all(
      aligned.map(async (one) => {
        const isTied = recipe.tiesNegations && !given;
        const linked = isTied ? await studied.then(() => withTiedNegations(stages, files, one)) : one;
        return buildRules(stages, linked, words, settings);
      }),
    );
  const [, languageModels, tables] = await Promise.all([
    studied,
    estimateLanguageModels(stages, targetTexts, recipe.lm),
    tablesFor(recipe.rules),
  ]);
  for (const path of data.modelPaths) {
    const options = { ...recipe.lm.webCounts, encoding: data.encoding };
    languageModels.push(await importLanguageModel(stages, path, words.target, options));
  }
  addPart(files, 'lm', ...languageModels);
  addPart(files, 'rules', ...tables);
  if (recipe.rerank?.rival) addPart(files, 'rival-rules', ...(await tablesFor(recipe.rerank.rival.rules)));
  if (recipe.transliteration) {
    const args = { ...aligned[0].bitext, links: aligned[0].links[0], words, ...recipe.transliteration };
    addPart(files, 'transliterator', (await stages.run(trainTransliterator, args)).model);
  }

  if (recipe.features.includes('null-word') || recipe.rerank) {
    // These models judge any path through the input, so they learn from every segmentation at once.
    const all =
      aligned.length === 1
        ? aligned[0]
        : await alignBitext(stages, await joinBitexts(stages, bitexts), words, recipe.alignments.slice(0, 1));
    if (recipe.features.includes('null-word')) {
      const args = { ...all.bitext, links: all.links[0], words: words.source };
      addPart(files, 'null-word', (await stages.run(learnNullWord, args)).model);
    }
    if (recipe.rerank) {
      const corpus = {
        whole: { ...whole[0], target: targetTexts[0] },
        targetLines: taught.pairs.target,
        targetTexts,
      };
      Object.assign(
        files,
        await trainJudgeParts(stages, { ...all, ...corpus, words, earlier, seed, settings: recipe.rerank }),
      );
    }
  }
  return { recipe, files, words, ...counts, facts: { ...facts, reordering, rareWords } };
}
