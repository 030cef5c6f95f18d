import { z } from 'zod';
import { count } from '../base/settings.ts';

const pruning = {
  /** Hypotheses scored for each stack or cell. */
  pops: count(1, 10_000_000, 600),
  /** Histogram pruning: hypotheses kept for each stack or cell. */
  beam: count(1, 10_000_000, 100),
  /** Threshold pruning: how far below the best a hypothesis may score, with weights whose sizes sum to 1. */
  threshold: z.number().positive().default(2),
  /** Target sides tried for each source side. */
  options: count(1, 100_000, 20),
};

export const searchSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('phrase'),
    ...pruning,
    /** The longest jump between phrases, in words. */
    distortionLimit: count(0, 250, 6),
  }),
]);

export type SearchSettings = z.infer<typeof searchSchema>;
export type PhraseSettings = Extract<SearchSettings, { type: 'phrase' }>;
