import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Pool } from '#internal/jobs/pool';
import { scratch } from './support/files.ts';

const path = scratch({
  'required.mjs': `
    import { createRequire } from 'node:module';
    import { types } from 'node:util';
    const { cache } = createRequire(import.meta.url);
    export const required = () =>
      Object.values(cache).map(({ id, exports }) => ({ id, isEsModule: types.isModuleNamespaceObject(exports) }));`,
});

// Ending a thread in the middle of that aborts Node, and a failed or interrupted job ends threads at any time.
test('a worker thread requires no ES module', async () => {
  const pool = new Pool(2);
  const required = () => [];
  const modules = await pool.call(pathToFileURL(path('required.mjs')).href, required, undefined);
  await pool.close();
  expect(modules.filter(({ id }) => id.includes('jobs'))).toHaveLength(1);
  expect(modules.filter(({ isEsModule }) => isEsModule)).toEqual([]);
});
