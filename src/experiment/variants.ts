import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { bundledRecipes, loadRecipe, readSettings } from '../store/recipe-file.ts';
import { validate } from '../model/recipe-plan.ts';

const variantSchema = z.strictObject({
  name: z.string().min(1),
  /** A name, a file, or a recipe itself. */
  recipe: z.union([z.string(), z.looseObject({ extends: z.string().optional() })]),
  /** Data on top of what the command gives every variant. */
  corpus: z.array(z.string()).default([]),
  mono: z.array(z.string()).default([]),
  dictionary: z.array(z.string()).default([]),
  rerank: z.boolean().default(true),
  restore: z.boolean().default(true),
});

export type Variant = z.infer<typeof variantSchema>;

/** Paths count from the file's folder. Every recipe is checked now, and not when its turn comes. */
export function readVariants(path: string): Variant[] {
  const locate = (file: string): string => resolve(dirname(path), file);
  const locateRecipe = (name: string): string => (bundledRecipes().includes(name) ? name : locate(name));
  return validate(z.array(variantSchema).min(2), readSettings(path), path).map((variant) => {
    const given = variant.recipe;
    const recipe =
      typeof given === 'string'
        ? locateRecipe(given)
        : { ...given, extends: given.extends && locateRecipe(given.extends) };
    loadRecipe(recipe, `"${variant.name}"`);
    const [corpus, mono, dictionary] = [variant.corpus, variant.mono, variant.dictionary].map((files) =>
      files.map(locate),
    );
    return { ...variant, recipe, corpus, mono, dictionary };
  });
}
