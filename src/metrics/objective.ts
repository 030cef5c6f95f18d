import { z } from 'zod';
import type { References, WordMetric, Words } from './metric.ts';
import { METRICS } from './table.ts';
import { weightedSum } from './weighted-sum.ts';

const NAMES = ['bleu', 'nist', 'meteor', 'ter'] as const;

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
): Promise<WordMetric> {
  const terms = NAMES.map((name) => ({ definition: METRICS[name], weight: weights[name] ?? 0 }));
  return weightedSum(
    terms.filter(({ weight }) => weight > 0),
    references,
    words,
  );
}
