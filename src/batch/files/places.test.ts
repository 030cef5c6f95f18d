import { chmodSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { placesOf } from './places.ts';
import { workOn } from './rerun.ts';

function tree(...names) {
  const at = scratch({});
  for (const path of names.map((name) => at(name))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, 'one');
  }
  return at;
}

async function translateAll(folder, out) {
  const [bytes, options] = [Buffer.from('eins'), { name: '', from: 'en', to: 'de', makesFolder: true }];
  for (const place of placesOf([folder], out))
    await (await workOn({ ...place, bytes, document: { segments: [] } }, options)).save(bytes);
}

test('a translation that lies among the sources is no source for the next language', async () => {
  const names = ['docs/a.txt', 'docs/guide/a.txt'];
  const at = tree(...names);
  await translateAll(at('docs'), at('docs/de'));
  const sourcesFor = (folder, out) => placesOf([at(folder)], at(out)).map(({ source }) => source);
  expect(sourcesFor('docs', 'docs/fr')).toEqual(names.map((name) => at(name)));
  expect(sourcesFor('docs/de', 'fr')).toHaveLength(2);
});

test('every new folder is as private as the one that it translates', async () => {
  const at = tree('en/a/b/c.txt');
  chmodSync(at('en'), 0o700);
  await translateAll(at('en'), at('de'));
  expect(['de', 'de/a', 'de/a/b'].map((name) => statSync(at(name)).mode & 0o077)).toEqual([0, 0, 0]);
});
