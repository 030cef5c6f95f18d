import { z } from 'zod';
import { count } from '../base/settings.ts';
import { SCORE_NAMES } from './scores.ts';
import { SMOOTHING_NAMES } from './smoothing.ts';

const common = {
  smoothing: z.enum(SMOOTHING_NAMES).default('kneser-ney'),
  scores: z
    .array(z.enum(SCORE_NAMES))
    .min(1)
    .default(['inverse', 'inverse-lexical', 'direct', 'direct-lexical']),
  /** Rules kept for each source side: those with the highest count times lexical weight. */
  keep: count(1, 100_000, 60),
};

export const rulesSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('phrase'),
    maxLength: count(1, 20, 7),
    ...common,
  }),
]);

export type RuleSettings = z.infer<typeof rulesSchema>;
