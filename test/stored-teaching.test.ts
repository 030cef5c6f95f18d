/** Corrections and glossaries as earlier versions wrote them, through `tsuji learn` and the server. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { tsuji } from './support/cli.ts';
import { projectRoot, scratch } from './support/files.ts';
import { serveCommand } from './support/server.ts';

const CAT = 'The “cat” is <here> & now.';

describe.each([
  ['0.1.0', 'format-1-model'],
  ['0.2.0', 'format-2-model'],
])('a model that %s taught', (version, model) => {
  const folder = scratch()('stored');
  beforeAll(() => {
    for (const fixture of [model, `taught-${version}`])
      cpSync(join(projectRoot, 'test/fixtures', fixture), folder, { recursive: true });
  });

  test('keeps its corrections and their numbers, but for the one that was taken back', () => {
    const rows = tsuji(['learn', folder, '--list']).stdout.trimEnd().split('\n');
    expect(rows.map((row) => row.split('\t'))).toEqual([
      ['1', expect.any(String), 'Il gatto è qui.', 'Here is the cat.'],
      ['2', expect.any(String), 'rubinetto', 'tap'],
      ['4', expect.any(String), 'Il gatto è qui.', CAT],
    ]);
  });

  test('is served with its corrections and its glossary, as it was then', async () => {
    const server = await serveCommand([folder]);
    expect((await server.get('/api/models/stored/glossary')).body.entries).toEqual([
      { source: 'cane', target: 'hound' },
      { source: 'caffè', target: 'café "noir"' },
    ]);
    expect(await server.english(['Il gatto è qui.', 'Un rubinetto dorme.', 'Un cane dorme.'])).toEqual([
      CAT,
      'A tap sleeps.',
      'A hound sleeps.',
    ]);
  });
});
