import { z } from 'zod';
import { alignerSchema } from '../align/settings.ts';
import { SYMMETRIZATIONS } from '../align/symmetrize.ts';
import { count } from '../base/settings.ts';
import { MAX_ORDER } from '../lm/ngram-trie.ts';
import { rulesSchema } from '../rules/settings.ts';
import { MAX_TRAINING_LENGTH } from '../rules/span-pair.ts';
import { FEATURE_NAMES } from '../search/features/index.ts';
import { searchSchema } from '../search/settings.ts';
import { tuningSchema } from '../tune/settings.ts';

const isDistinct = (items: unknown[]): boolean => new Set(items).size === items.length;

const textSchema = z
  .strictObject({ case: z.enum(['truecase', 'lower', 'keep']).default('truecase') })
  .prefault({});

const alignmentSchema = alignerSchema.extend({
  symmetrize: z.array(z.enum(SYMMETRIZATIONS)).min(1).default(['grow-diag-final-and']),
});

/** A whole system. docs/recipes.md describes each key. */
export const recipeSchema = z.strictObject({
  description: z.string().default(''),
  source: textSchema,
  target: textSchema,
  corpus: z
    .strictObject({
      maxLength: count(1, MAX_TRAINING_LENGTH, 100),
      maxRatio: z.number().min(1).default(9),
    })
    .prefault({}),
  alignments: z.array(alignmentSchema).min(1).prefault([{}]),
  rules: rulesSchema.prefault({ type: 'phrase' }),
  lm: z.strictObject({ order: count(1, MAX_ORDER, 5) }).prefault({}),
  features: z.array(z.enum(FEATURE_NAMES)).min(1).refine(isDistinct, 'a feature is listed twice'),
  search: searchSchema.prefault({ type: 'phrase' }),
  tuning: tuningSchema.prefault({}),
});

export type Recipe = z.infer<typeof recipeSchema>;
