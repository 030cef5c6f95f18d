import type { AlignerFields } from '../../align/aligner.ts';
import type { Sequences } from '../../base/sequences.ts';
import { alignerSchema } from '../../align/settings.ts';
import type { Artifact } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import type { Recipe } from '../../model/recipe.ts';
import type { TextModelFields } from '../../text/text-model.ts';
import { type Bitext, trainAligner } from './alignment-stages.ts';
import { linkCompetitively } from './linking-stages.ts';
import { viewText } from '../data/text-stages.ts';

/** What the ids of a bitext stand for. */
export type Vocabularies = Record<keyof Bitext, Artifact<TextModelFields>>;

export interface AlignedBitext {
  bitext: Bitext;
  /** One for each alignment of the recipe, in its order. */
  links: Artifact<Sequences>[];
  /** An aligner of the words as they are, whatever views the links came from. */
  aligner: Artifact<AlignerFields>;
}

export async function alignBitext(
  stages: Stages,
  bitext: Bitext,
  words: Vocabularies,
  alignments: Recipe['alignments'],
): Promise<AlignedBitext> {
  const links: Artifact<Sequences>[] = [];
  let aligner: Artifact<AlignerFields> | undefined;
  for (const alignment of alignments) {
    if (alignment.type === 'cla') {
      links.push((await linkCompetitively(stages, bitext)).links);
      continue;
    }
    const { view, symmetrize } = alignment;
    const viewed = {
      source: await viewText(stages, words.source, bitext.source, view),
      target: await viewText(stages, words.target, bitext.target, view),
    };
    const title = view === 'surface' ? 'Aligning words' : `Aligning words (${view} view)`;
    const trained = await trainAligner(
      stages,
      title,
      viewed,
      alignerSchema.strip().parse(alignment),
      symmetrize,
    );
    links.push(...trained.links);
    if (view === 'surface') aligner ??= trained.model;
  }
  aligner ??= (
    await trainAligner(
      stages,
      'Learning a lexicon',
      bitext,
      alignerSchema.parse({ ibm1Iterations: 2, hmmIterations: 2 }),
      [],
    )
  ).model;
  return { bitext, links, aligner };
}
