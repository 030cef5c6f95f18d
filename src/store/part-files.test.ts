import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { pack, unpack } from '../base/packed.ts';
import { UNLIMITED } from '../io/permissions.ts';
import { saveModel } from './model-folder.ts';
import { openParts } from './part-files.ts';

const path = scratch();
const save = (name, word) =>
  saveModel(
    path(name),
    { kind: 'tsuji-model', from: 'it', to: 'en' },
    ['source', 'target'].map((part) => [part, pack({ word: `${word} ${part}` })]),
    UNLIMITED,
  );

test('a damaged part is refused by name each time that it is asked for, and no sooner', async () => {
  const manifest = await save('damaged', 'old');
  const { name } = manifest.files.target;
  const file = path(`damaged/${name}`);
  writeFileSync(file, readFileSync(file, 'latin1').replace('old', 'odd'), 'latin1');
  const buffers = openParts(path('damaged'), manifest);
  expect(unpack(buffers.source)).toEqual({ word: 'old source' });
  for (let time = 0; time < 2; time++) expect(() => buffers.target).toThrow(`${name} does not match`);
  rmSync(file);
  expect(() => openParts(path('damaged'), manifest)).toThrow(`${name} is missing`);
});

test('a part that is first asked for after a retraining is still the old one', async () => {
  const manifest = await save('retrained', 'old');
  const buffers = openParts(path('retrained'), manifest);
  for (const name of readdirSync(path('retrained'))) rmSync(path(`retrained/${name}`));
  await save('retrained', 'new');
  expect(unpack(buffers.target)).toEqual({ word: 'old target' });
  expect(buffers.target).toBe(buffers.target);
});
