import { z } from 'zod';
import type { References, WordMetric, Words } from './metric.ts';
import { METRICS } from './table.ts';
import { type Term, weightedSum } from './weighted-sum.ts';
import { characters, throughView, writtenWords } from './word-views.ts';

const NAMES = ['bleu', 'chrf', 'nist', 'meteor', 'ter'] as const;

/** A weight for each metric that tuning should serve. */
export const objectiveSchema = z
  .partialRecord(z.enum(NAMES), z.number().positive())
  .refine((weights) => NAMES.some((name) => weights[name]), `give a weight to one of ${NAMES.join(', ')}`)
  .default({ bleu: 1 });

export type ObjectiveSettings = z.infer<typeof objectiveSchema>;

/** The weighted sum of the scores as they are printed, with TER counted as 100 minus TER. */
export function createObjective(
  weights: ObjectiveSettings,
  references: References,
  words: Words,
  { joinsClitics = false } = {},
): Promise<WordMetric> {
  const terms = NAMES.flatMap((name): Term | [] => {
    const [definition, weight] = [METRICS[name], weights[name]];
    const view = definition.unit === 'character' ? characters : joinsClitics && writtenWords;
    return weight
      ? { definition: view ? throughView(definition, view(words.spell)) : definition, weight }
      : [];
  });
  return weightedSum(terms, references, words);
}
