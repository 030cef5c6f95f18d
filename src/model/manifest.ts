import { z } from 'zod';
import { UserError } from '../base/errors.ts';
import { parseJson } from '../base/json.ts';
import { validate } from './recipe-plan.ts';
import { recipeSchema } from './recipe.ts';
import { trialSchema } from './trial.ts';

export const MODEL_KIND = 'tsuji-model';
export const MODEL_FORMAT = 3;

const fileSchema = z.object({
  /** A plain name, so that a manifest cannot point outside its folder. */
  name: z.string().regex(/^[a-z0-9-]+\.bin$/),
  bytes: z.int().min(0),
  sha256: z.string(),
});

const trainingSchema = z.object({
  seed: z.int(),
  pairs: z.int(),
  skipped: z.object({ empty: z.int(), tooLong: z.int(), mismatched: z.int() }),
  /** Units of the files that never became pairs, by the reason. Older models do not say. */
  leftOut: z.record(z.string(), z.int()).optional(),
  monolingualLines: z.array(z.int()),
  dictionaryEntries: z.int(),
  /** The share of pairs of links that cross. */
  reordering: z.number(),
  dev: z.object({ sentences: z.int(), heldOut: z.boolean() }),
  /** The dev score before tuning and after each round, for each pass. */
  curve: z.array(z.number()),
  rerankCurve: z.array(z.number()),
  /** Left out if there was too little text to keep any back. */
  trial: trialSchema.optional(),
});

const manifestSchema = z.object({
  kind: z.literal(MODEL_KIND),
  /** Each format only adds to the one before it. */
  format: z.int().min(1).max(MODEL_FORMAT),
  writtenBy: z.string(),
  from: z.string(),
  to: z.string(),
  recipeName: z.string(),
  recipe: recipeSchema,
  weights: z.record(z.string(), z.number()),
  /** Only where the recipe has a second search. */
  rivalWeights: z.record(z.string(), z.number()).optional(),
  /** Empty unless the recipe has a second pass. */
  rerankWeights: z.record(z.string(), z.number()),
  /** These two are left out where the standard ones hold. */
  correctionWeights: z.record(z.string(), z.number()).optional(),
  confidenceWeights: z.record(z.string(), z.number()).optional(),
  training: trainingSchema,
  /** By part: `source`, `target`, `rules`, `lm`, `lm-2` and so on. */
  files: z.record(z.string(), fileSchema),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type TrainingRecord = z.infer<typeof trainingSchema>;

export function parseManifest(text: string, name: string): Manifest {
  const json = parseJson(text, name) as Partial<Record<keyof Manifest, unknown>> | null;
  if (json?.kind !== MODEL_KIND) throw new UserError(`${name} is not the manifest of a tsuji model`);
  if (typeof json.format === 'number' && json.format > MODEL_FORMAT) {
    throw new UserError(
      `${name} has model format ${json.format}, and this tsuji reads up to ${MODEL_FORMAT}. Upgrade tsuji`,
    );
  }
  return validate(manifestSchema, json, name);
}
