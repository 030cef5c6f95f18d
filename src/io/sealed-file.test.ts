import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { UserError } from '../base/errors.ts';
import { isSealed, readSealed, writeSealed } from './sealed-file.ts';

async function sealed(bytes, version = 2) {
  const path = scratch()('file');
  await writeSealed(path, 'word list', version, Uint8Array.from(bytes).buffer);
  return path;
}

describe('sealed files', () => {
  it.each([0, 5, 9_000_000])('give back %i bytes', async (length) => {
    const bytes = Buffer.alloc(length, 'seven\n!');
    const path = await sealed(bytes);
    expect(await isSealed(path)).toBe(true);
    expect(bytes.equals(Buffer.from(await readSealed(path, 'word list', 3)))).toBe(true);
  });

  it('keep the layout of earlier releases', async () => {
    expect(readFileSync(await sealed([65, 66]), 'latin1')).toBe(
      'tsuji word list, format 2, 2 bytes, crc32 da8c1d04\nAB',
    );
  });

  it('refuse a foreign, missing or newer file by name', async () => {
    const file = scratch({ text: 'tsuji is a crossroads\n' });
    expect(await isSealed(file('text'))).toBe(false);
    await expect(readSealed(file('text'), 'word list', 2)).rejects.toThrow(/text is not a tsuji word list/);
    await expect(readSealed(file('lost'), 'word list', 2)).rejects.toThrow(/lost/);
    const path = await sealed([1]);
    await expect(readSealed(path, 'aligner', 2)).rejects.toThrow(/file is a tsuji word list, not .* aligner/);
    await expect(readSealed(path, 'word list', 1)).rejects.toThrow(/file was written by a newer tsuji/);
  });

  it('refuse a file with any byte changed, or cut anywhere', async () => {
    const path = await sealed([1, 2, 3, 4], 3);
    const whole = readFileSync(path);
    for (let at = 0; at < whole.length; at++) {
      for (const damaged of [whole.subarray(0, at), whole.with(at, whole[at] ^ 1)]) {
        writeFileSync(path, damaged);
        await expect(readSealed(path, 'word list', 3)).rejects.toThrow(UserError);
      }
    }
  });
});
