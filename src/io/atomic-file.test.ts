import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { writeAtomically } from './atomic-file.ts';

async function* arriving(failure?) {
  yield 'a';
  if (failure) throw failure;
  yield 'é';
}

describe('writeAtomically', () => {
  it.each([['aé'], [['a', 'é']], [arriving()], [new TextEncoder().encode('aé').buffer]])(
    'replaces a file with %o',
    async (content) => {
      const path = scratch({ out: 'the old text' });
      await writeAtomically(path('out'), content);
      expect(readFileSync(path('out'), 'utf8')).toBe('aé');
      expect(readdirSync(path())).toEqual(['out']);
    },
  );

  it('writes a shared buffer of several chunks', async () => {
    const bytes = new Uint8Array(new SharedArrayBuffer(2_500_000)).fill(7, 1_500_000);
    const path = scratch()('out');
    await writeAtomically(path, bytes.buffer);
    expect(readFileSync(path).equals(bytes)).toBe(true);
  });

  it('leaves the old file and no debris after a failure', async () => {
    const path = scratch({ out: 'old' });
    await expect(writeAtomically(path('out'), arriving(new Error('broken')))).rejects.toThrow('broken');
    expect(readFileSync(path('out'), 'utf8')).toBe('old');
    expect(readdirSync(path())).toEqual(['out']);
  });

  it('keeps permissions, and writes through links', async () => {
    const path = scratch({ real: 'old' });
    chmodSync(path('real'), 0o660);
    for (const name of ['real', 'unborn']) {
      symlinkSync(name, path(`${name}.link`));
      await writeAtomically(path(`${name}.link`), 'new');
      expect(lstatSync(path(`${name}.link`)).isSymbolicLink()).toBe(true);
      expect(readFileSync(path(name), 'utf8')).toBe('new');
    }
    expect(statSync(path('real')).mode & 0o777).toBe(0o660);
  });

  it('names the path that cannot be written', async () => {
    const path = scratch();
    await expect(writeAtomically(path('no/out'), '')).rejects.toThrow(/cannot write .*no\/out: no such/);
    await expect(writeAtomically(path(), '')).rejects.toThrow(/it is a folder/);
  });
});
