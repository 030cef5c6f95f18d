import { z } from 'zod';
import { count, distinct } from '../base/settings.ts';
import { MAX_ORDER } from '../lm/ngram-trie.ts';
import { neuralSchema } from '../neural/settings.ts';
import { JUDGES, type JudgeName } from './judges/index.ts';
import { MOST_CLASSES } from './sequences/word-classes.ts';

export const rerankSchema = z.strictObject({
  /** How many distinct translations the first pass hands on. */
  size: count(1, 100_000, 5000),
  features: distinct(z.enum(Object.keys(JUDGES) as JudgeName[])),
  lmOrders: distinct(z.int().min(1).max(MAX_ORDER)).default([2, 3, 5]),
  /** How many word classes each model of `classes` has. */
  classCounts: distinct(z.int().min(2).max(MOST_CLASSES)).default([32, 128]),
  neural: neuralSchema.prefault({}),
  /** IBM Model 1 keeps only the pairs of words that are so likely in either direction. With 0 it is whole. */
  ibm1Least: z.number().min(0).max(1).default(0),
  ibm3Iterations: count(1, 20, 2),
  /** First-pass scores are multiplied by this to make posteriors. */
  posteriorScale: z.number().positive().default(5),
});

export type RerankSettings = z.infer<typeof rerankSchema>;
