import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** Real corpora lie beside the project. Tests that need them are skipped where they are missing. */
export const shared = (path = '') => join(projectRoot, '../shared', path);
export const hasShared = existsSync(shared('data'));

const folders = [];
afterAll(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder holding `files`; returns a function from names to paths in it. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tsuji-test-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}
