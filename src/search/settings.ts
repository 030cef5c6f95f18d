import { z } from 'zod';
import { count } from '../base/settings.ts';

const pruning = {
  /** Hypotheses scored for each stack or cell. */
  pops: count(1, 10_000_000, 400),
  /** Histogram pruning: hypotheses kept for each stack or cell. */
  beam: count(1, 10_000_000, 60),
  /** Threshold pruning: how far below the best a hypothesis may score. Tuning keeps the scale of scores. */
  threshold: z.number().positive().default(2.5),
  /** Target sides tried for each source side. */
  options: count(1, 100_000, 20),
};

/** A limit that `null` lifts. */
const limit = z.int().min(0).max(250).nullable();

export const searchSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('phrase'),
    ...pruning,
    /** The longest jump between phrases, in words. */
    distortionLimit: limit.default(6),
    /** MVN and MVD: the untranslated words left of a new phrase, and its distance from the first of them. */
    maxVacancies: limit.default(null),
    maxVacancyDistance: limit.default(null),
  }),
  z.strictObject({
    type: z.literal('chart'),
    ...pruning,
    pops: count(1, 10_000_000, 200),
    /** The most words that a rule with gaps may cover. */
    maxSpan: count(1, 250, 10),
  }),
]);

export type SearchSettings = z.infer<typeof searchSchema>;
export type PhraseSettings = Extract<SearchSettings, { type: 'phrase' }>;
export type ChartSettings = Extract<SearchSettings, { type: 'chart' }>;
