import type { Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import { addPart, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import type { Stages } from '../../jobs/stages.ts';
import type { CorpusFacts } from '../../model/recipe-plan.ts';
import type { Recipe } from '../../model/recipe.ts';
import type { Vocabularies } from '../align/aligned-bitext.ts';
import type { Bitext } from '../align/alignment-stages.ts';
import { trainRestorer } from '../parts/restore-stages.ts';
import { joinBitexts } from './corpus-stages.ts';
import { segmentText } from './segmenter-stages.ts';
import { prepareText } from './text-stages.ts';
import type { TrainingData } from './training-data.ts';
import { inWordParts } from './word-part-stages.ts';

export interface TokenizedCorpus {
  /** The corpus and then the dictionary, once for each segmentation. */
  bitexts: Bitext[];
  words: Vocabularies;
  /** One for each language model. */
  targetTexts: Artifact<Sequences>[];
  /** The model's files that read and write text, by part. */
  files: ModelArtifacts & Vocabularies;
}

export async function tokenizeCorpus(
  stages: Stages,
  { pairs, dictionary, monolingual, pretokenized }: TrainingData,
  recipe: Recipe,
  { from, to }: CorpusFacts,
): Promise<TokenizedCorpus> {
  const sourceSettings = { ...recipe.source, language: from, pretokenized };
  const targetSettings = { ...recipe.target, language: to, pretokenized };
  const targetLines = [pairs.target, ...monolingual];
  const entries = dictionary.source.length;
  const [source, wholeTarget] = await Promise.all([
    prepareText(stages, `Reading ${from}`, sourceSettings, [dictionary.source, pairs.source], entries),
    prepareText(stages, `Reading ${to}`, targetSettings, [dictionary.target, ...targetLines], entries),
  ]);
  // Given links are between whole tokens, and restoring works on whole words.
  const target =
    recipe.wordParts && !pretokenized && !pairs.links && !recipe.restore
      ? await inWordParts(stages, wholeTarget, wholeTarget.texts[1], recipe.wordParts)
      : wholeTarget;
  const bitext = await joinBitexts(
    stages,
    [1, 0].map((text) => ({ source: source.texts[text], target: target.texts[text] })),
  );
  const words = { source: source.model, target: target.model };
  const files: TokenizedCorpus['files'] = { ...words };
  const targetTexts = target.texts.slice(1);
  if (recipe.restore && !pretokenized) {
    Object.assign(
      files,
      await trainRestorer(stages, targetSettings, target.model, targetLines, recipe.restore.order),
    );
  }
  if (!recipe.segmentation) return { bitexts: [bitext], words, targetTexts, files };

  const segmented = await segmentText(stages, recipe.segmentation.segmenters, source.model, bitext.source);
  addPart(files, 'segmenter', ...segmented.segmenters);
  words.source = stages.put('pieces', {
    ...read(segmented.vocabulary),
    settings: sourceSettings,
  });
  addPart(files, 'pieces', words.source);
  const bitexts = segmented.texts.map((text) => ({ ...bitext, source: text }));
  return { bitexts, words, targetTexts, files };
}
