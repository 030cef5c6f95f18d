import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../base/errors.ts';
import { parseJson } from '../base/json.ts';
import { RecipePlan } from '../model/recipe-plan.ts';
import { readText } from '../io/text-file.ts';

const BUNDLED = fileURLToPath(new URL('../../recipes', import.meta.url));

export function bundledRecipes(): string[] {
  return readdirSync(BUNDLED).map((file) => basename(file, '.json'));
}

/** Only their comments are prose, so a legacy encoding does settings no harm. */
export function readSettings(path: string, name = path): unknown {
  return parseJson(readText(path, { lossy: true }), name);
}

function load(recipe: string, folder: string, extending: string[]): RecipePlan {
  const isBundled = bundledRecipes().includes(recipe);
  const path = isBundled ? join(BUNDLED, `${recipe}.json`) : resolve(folder, recipe);
  if (!existsSync(path)) {
    throw new UserError(
      `there is no recipe ${recipe}. Give a JSON file, or one of: ${bundledRecipes().join(', ')}`,
    );
  }
  if (extending.includes(path)) throw new UserError(`recipe ${recipe} extends itself`);
  const json = readSettings(path, recipe);
  return RecipePlan.parse(basename(recipe), json, (base) => load(base, dirname(path), [...extending, path]));
}

/** `recipe` is the name of a bundled recipe, the path of a JSON file, or the contents of one. */
export function loadRecipe(recipe: string | object, name = 'custom'): RecipePlan {
  return typeof recipe === 'string' ? load(recipe, '.', []) : RecipePlan.parse(name, recipe, loadRecipe);
}
