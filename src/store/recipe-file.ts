import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../base/errors.ts';
import { parseJson } from '../base/json.ts';
import { RecipePlan } from '../model/recipe-plan.ts';
import { fileError } from '../io/file-errors.ts';

const BUNDLED = fileURLToPath(new URL('../../recipes', import.meta.url));

export function bundledRecipes(): string[] {
  return readdirSync(BUNDLED).map((file) => basename(file, '.json'));
}

/** Editors may add a byte-order mark, or save as UTF-16. */
export function readText(path: string): string {
  try {
    return legacyHookDecode(readFileSync(path));
  } catch (error) {
    throw fileError(error, 'read', path);
  }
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
  const json = parseJson(readText(path), recipe);
  return RecipePlan.parse(basename(recipe), json, (base) => load(base, dirname(path), [...extending, path]));
}

/** `recipe` is the name of a bundled recipe, the path of a JSON file, or the contents of one. */
export function loadRecipe(recipe: string | object, name = 'custom'): RecipePlan {
  return typeof recipe === 'string' ? load(recipe, '.', []) : RecipePlan.parse(name, recipe, loadRecipe);
}
