/** Word links that were made elsewhere, in place of the recipe's alignments. */
import { UserError } from '../base/errors.ts';
import { selectSequences, type Sequences, toSequences } from '../base/sequences.ts';
import { type Artifact, read } from '../jobs/artifact.ts';
import type { Stages } from '../jobs/stages.ts';
import { defineTask } from '../jobs/task.ts';
import type { Recipe } from '../model/recipe.ts';
import type { Bitext } from './alignment-stages.ts';
import { usablePairs } from './corpus-stages.ts';

export const cleanLinks = defineTask(
  import.meta.url,
  'cleanLinks',
  (args: Bitext & { links: Artifact<Sequences>; limits: Recipe['corpus'] }) => ({
    links: selectSequences(
      read(args.links),
      usablePairs(read(args.source), read(args.target), args.limits).kept,
    ),
  }),
);

/** The links of the pairs that cleaning keeps. */
export async function keepGivenLinks(
  stages: Stages,
  whole: Bitext,
  given: Int32Array[],
  { corpus: limits, segmentation }: Recipe,
): Promise<Artifact<Sequences>> {
  if (segmentation)
    throw new UserError("--alignments links whole tokens, but the recipe's segmentation cuts them");
  const links = stages.put('links', toSequences(given));
  return (await stages.run(cleanLinks, { ...whole, links, limits })).links;
}
