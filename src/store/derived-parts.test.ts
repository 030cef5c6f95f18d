import { cpSync, readdirSync, readFileSync, statSync, writeFileSync, chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, scratch } from '../../test/support/files.ts';
import { Translator } from '../index.ts';

const FIXTURE = join(projectRoot, 'test/fixtures/format-2-model');
const LINE = 'Vorrei una camera con un taxi.';

test('a large model of an old format derives its parts once, privately, and again if they are damaged', async () => {
  const path = scratch();
  cpSync(FIXTURE, path(), { recursive: true });
  const derived = () => readdirSync(path()).filter((name) => name.startsWith('derived-'));
  const explain = async () => (await Translator.load(path())).explain(LINE);
  const expected = await explain();
  expect(derived()).toEqual([]);

  const manifest = JSON.parse(readFileSync(path('manifest.json'), 'utf8'));
  writeFileSync(
    path('manifest.json'),
    JSON.stringify({ ...manifest, training: { ...manifest.training, pairs: 1e5 } }),
  );
  chmodSync(path(manifest.files.memory.name), 0o600);
  expect(await explain()).toEqual(expected);
  const files = () => derived().map((name) => statSync(path(name)));
  const first = files();
  expect(first.map(({ mode }) => mode & 0o777)).toEqual([0o600, 0o600, 0o600]);

  expect(await explain()).toEqual(expected);
  expect(files().map(({ mtimeMs }) => mtimeMs)).toEqual(first.map(({ mtimeMs }) => mtimeMs));

  for (const name of derived()) writeFileSync(path(name), readFileSync(path(name)).fill(7, 100));
  expect(await explain()).toEqual(expected);
  expect(derived().map((name) => readFileSync(path(name))[100])).not.toContain(7);
});
