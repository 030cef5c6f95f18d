import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';

/** One read or write moves less than 2 GiB. */
const CHUNK_BYTES = 2 ** 30;

function chunk(buffer: ArrayBufferLike, offset: number): Uint8Array {
  return new Uint8Array(buffer, offset, Math.min(CHUNK_BYTES, buffer.byteLength - offset));
}

export function readBuffer(path: string, Memory: new (bytes: number) => ArrayBufferLike): ArrayBufferLike {
  const file = openSync(path, 'r');
  try {
    const buffer = new Memory(fstatSync(file).size);
    for (let offset = 0, moved = 1; offset < buffer.byteLength && moved > 0; offset += moved) {
      moved = readSync(file, chunk(buffer, offset));
    }
    return buffer;
  } finally {
    closeSync(file);
  }
}

export function writeBuffer(path: string, buffer: ArrayBufferLike): void {
  const file = openSync(path, 'w');
  try {
    for (let offset = 0; offset < buffer.byteLength;) offset += writeSync(file, chunk(buffer, offset));
  } finally {
    closeSync(file);
  }
}
