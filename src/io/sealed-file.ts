/**
 * A buffer in a file of its own, after one line that says what it is:
 *
 *     tsuji language model, format 1, 4096 bytes, crc32 89abcdef
 *
 * The checksum covers that line up to the word "bytes", and then the buffer.
 */
import { createReadStream, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer as readStream } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { UserError } from '../base/errors.ts';
import { chunksOf, type Packed } from '../base/packed.ts';
import { writeAtomically } from './atomic-file.ts';
import { type Checksum, readSummed, sumOf } from './checksum.ts';
import { fileError } from './file-errors.ts';
import type { Permissions } from './permissions.ts';

const SEAL = /^(tsuji ([a-z -]+), format (\d+), (\d+) bytes), crc32 ([0-9a-f]{8})\n/;
const MAX_SEAL_BYTES = 256;

function checksumAfter(label: string): Checksum {
  let sum = crc32(label);
  return {
    // Given no bytes, zlib starts afresh.
    update: (chunk) => (sum = chunk.length > 0 ? crc32(chunk, sum) : sum),
    digest: () => sum.toString(16).padStart(8, '0'),
  };
}

/** Pipes are left unread, so that another reader still finds them whole. */
async function readSeal(path: string): Promise<RegExpExecArray | null> {
  try {
    if (path === '-' || !statSync(path).isFile()) return null;
    const head = await readStream(createReadStream(path, { end: MAX_SEAL_BYTES }));
    return SEAL.exec(head.toString('latin1'));
  } catch (error) {
    throw fileError(error, 'read', path);
  }
}

export async function isSealed(path: string): Promise<boolean> {
  return (await readSeal(path)) !== null;
}

/** `kind` names the content for people too: lower-case words, such as "language model". */
export async function writeSealed(
  path: string,
  kind: string,
  version: number,
  buffer: ArrayBufferLike,
  limit?: Permissions,
): Promise<void> {
  const label = `tsuji ${kind}, format ${version}, ${buffer.byteLength} bytes`;
  const seal = `${label}, crc32 ${sumOf(buffer, checksumAfter(label))}\n`;
  await writeAtomically(path, Readable.from([seal, ...chunksOf(buffer)]), limit);
}

/** Refuses a file that is damaged, of another kind, or in a format after `newestVersion`. */
export async function readSealed<T>(
  path: string,
  kind: string,
  newestVersion: number,
  Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer,
): Promise<Packed<T>> {
  const match = await readSeal(path);
  if (!match) throw new UserError(`${path} is not a tsuji ${kind} file`);
  const [seal, label, foundKind, version, bytes, sum] = match;
  if (foundKind !== kind) throw new UserError(`${path} is a tsuji ${foundKind}, not a tsuji ${kind}`);
  if (Number(version) > newestVersion) {
    const formats = `format ${version}; this release reads up to ${newestVersion}`;
    throw new UserError(`${path} was written by a newer tsuji (${formats}). Upgrade tsuji`);
  }
  const damaged = (sign: string): UserError =>
    new UserError(`${path} is damaged: ${sign}. Copy or make the file again`);
  const found = statSync(path).size - seal.length;
  if (found !== Number(bytes)) throw damaged(`it holds ${found} bytes of data instead of ${bytes}`);

  const buffer = new Memory(found);
  if ((await readSummed(path, seal.length, buffer, checksumAfter(label))) !== sum)
    throw damaged('its checksum does not match');
  return buffer;
}
