/** Patterns such as `memories/*.tmx`, which the shells of Windows pass on as they were typed. */
import { existsSync } from 'node:fs';
import { join, normalize, sep } from 'node:path';
import { UserError } from '../base/errors.ts';

const WILDCARD = /[*?]/;

async function matchesOf(pattern: string): Promise<string[]> {
  const { escapePath, glob } = await import('tinyglobby');
  const parts = normalize(pattern).split(sep);
  const first = parts.findIndex((part) => WILDCARD.test(part));
  const folder = parts.slice(0, first).join(sep) + (first > 0 ? sep : '.');
  // Brackets are common in file names, so only the two wildcards are special.
  const rest = parts.slice(first).map((part) => part.replace(/[^*?]+/g, (text) => escapePath(text)));
  const found = await glob(rest.join('/'), {
    cwd: folder,
    onlyFiles: false,
    expandDirectories: false,
    caseSensitiveMatch: process.platform !== 'win32',
  });
  if (found.length === 0) throw new UserError(`no file matches ${pattern}`);
  return found.sort().map((path) => join(folder, path));
}

/** Each pattern gives way to its matches, in order of name. A path that exists is no pattern. */
export async function expandPatterns(paths: readonly string[]): Promise<string[]> {
  const isPattern = (path: string): boolean => WILDCARD.test(path) && !existsSync(path);
  return (await Promise.all(paths.map(async (path) => (isPattern(path) ? matchesOf(path) : path)))).flat();
}
