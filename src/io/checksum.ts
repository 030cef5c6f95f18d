/** Summing buffers, and reading them back summed, for model folders and sealed files alike. */
import { open } from 'node:fs/promises';
import { chunksOf } from '../base/packed.ts';
import { fileError } from './file-errors.ts';

/** As `createHash` gives. */
export interface Checksum {
  update(chunk: Uint8Array): unknown;
  digest(format: 'hex'): string;
}

export function sumOf(buffer: ArrayBufferLike, checksum: Checksum): string {
  for (const chunk of chunksOf(buffer)) checksum.update(chunk);
  return checksum.digest('hex');
}

/** Fills `buffer` with the file's bytes from `start` on, and gives their sum. A chunk is summed while the next is read. */
export async function readSummed(
  path: string,
  start: number,
  buffer: ArrayBufferLike,
  checksum: Checksum,
): Promise<string> {
  const file = await open(path).catch((error: unknown) => Promise.reject(fileError(error, 'read', path)));
  try {
    let unsummed = new Uint8Array(buffer, 0, 0);
    for (let at = 0; at < buffer.byteLength; at += unsummed.length) {
      const [chunk] = chunksOf(buffer, at, buffer.byteLength - at);
      const reading = file.read(chunk, 0, chunk.length, start + at);
      checksum.update(unsummed);
      unsummed = new Uint8Array(buffer, at, (await reading).bytesRead);
      if (unsummed.length === 0) break;
    }
    checksum.update(unsummed);
    return checksum.digest('hex');
  } catch (error) {
    throw fileError(error, 'read', path);
  } finally {
    await file.close();
  }
}
