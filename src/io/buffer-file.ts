import { closeSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { UserError } from '../base/errors.ts';
import { chunksOf } from '../base/packed.ts';

/** Opens it for as long as `use` runs. Only its owner may read a file that this creates. */
export function withFile(path: string, flags: string, use: (file: number) => void): void {
  const file = openSync(path, flags, 0o600);
  try {
    use(file);
  } finally {
    closeSync(file);
  }
}

/** `file` is `path`, opened. */
export function fillFrom<Buffer extends ArrayBufferLike>(
  file: number,
  path: string,
  buffer: Buffer,
  position = 0,
): Buffer {
  for (const chunk of chunksOf(buffer)) {
    for (let at = 0, moved; at < chunk.length; at += moved, position += moved) {
      moved = readSync(file, chunk, at, chunk.length - at, position);
      if (moved === 0) throw new UserError(`${path} is cut short`);
    }
  }
  return buffer;
}

/** The whole file, or `length` bytes of it from `position` on. */
export function readBuffer<Buffer extends ArrayBufferLike>(
  path: string,
  Memory: new (bytes: number) => Buffer,
  position = 0,
  length = statSync(path).size,
): Buffer {
  const buffer = new Memory(length);
  withFile(path, 'r', (file) => fillFrom(file, path, buffer, position));
  return buffer;
}

export function writeChunks(path: string, chunks: Iterable<Uint8Array>): void {
  withFile(path, 'w', (file) => {
    for (const chunk of chunks) writeFileSync(file, chunk);
  });
}
