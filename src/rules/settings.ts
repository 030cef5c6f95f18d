import { z } from 'zod';
import { count, cutSchema, distinct } from '../base/settings.ts';
import { needsLengths, SCORE_NAMES } from './scoring/scores.ts';
import { SMOOTHING_NAMES } from './scoring/smoothing.ts';

const common = {
  smoothing: z.enum(SMOOTHING_NAMES).default('kneser-ney'),
  /** Each alignment gives a whole count, as a copy of the corpus would, and not a share of one. */
  copies: z.boolean().default(false),
  scores: distinct(z.enum(SCORE_NAMES)).default(['inverse', 'inverse-lexical', 'direct', 'direct-lexical']),
  /** Rules kept for each source side: those with the highest count, tempered by their lexical weight. */
  keep: count(1, 100_000, 60),
  /** Past this many, the rarest go. A rule takes about 55 bytes in training, and its symbols are numbered in 31 bits. */
  maxRules: count(1, 200_000_000, 30_000_000),
  /** Of the scored table. */
  cut: cutSchema.prefault({}),
  /** The precision of stored scores. With null they are not rounded. */
  bits: z.int().min(2).max(12).nullable().default(null),
};

export const rulesSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('phrase'),
    maxLength: count(1, 20, 7),
    /** Rejects pairs of very different lengths, and those of which only one side ends a sentence. */
    filter: z.boolean().default(false),
    ...common,
  }),
  z.strictObject({
    type: z.literal('hierarchical'),
    /** Of the phrase pairs that rules are cut from. */
    maxLength: count(1, 30, 10),
    /** Whether those must have no unlinked word at an edge. */
    tight: z.boolean().default(true),
    maxGaps: count(0, 2, 2),
    /** On the source side: words, and words and gaps together. */
    maxTerminals: count(1, 30, 5),
    maxSymbols: count(1, 32, 5),
    /** The least fractional count of a rule with gaps. Below it lie those cut once from one long phrase. */
    minCount: z.number().min(0).default(0),
    ...common,
    scores: common.scores.refine((names) => !needsLengths(names), 'only phrase pairs have fertility scores'),
  }),
]);

export type RuleSettings = z.infer<typeof rulesSchema>;
export type HierarchicalSettings = Extract<RuleSettings, { type: 'hierarchical' }>;
