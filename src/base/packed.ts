/**
 * Named typed arrays and a little JSON, laid over one buffer. Saving, loading and sharing with a worker
 * all move that buffer as it is. The layout is in docs/model-format.md.
 */
import { UserError } from './errors.ts';

const ARRAY_TYPES = {
  Uint8Array,
  Uint16Array,
  Int16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};
const MAGIC = 0x696a7374; // "tsji", little-endian
const PREFIX_BYTES = 8;

export type PackedArray =
  Uint8Array | Uint16Array | Int16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** A buffer known to hold the fields `T`. */
export type Packed<T> = ArrayBufferLike & { readonly fields?: T };

/** A packed file that lies in the kernels' shared memory. It passes to a worker without a copy. */
export interface InKernelMemory {
  memory: WebAssembly.Memory;
  byteOffset: number;
  byteLength: number;
}

/** A packed file in memory of either kind. */
export type Loaded<T> = Packed<T> | InKernelMemory;

/** WebAssembly has no way back from a buffer to its memory, so `unpack` notes it. */
const memories = new WeakMap<ArrayBufferLike, WebAssembly.Memory>();

/** The kernels' memory that an unpacked array lies in, if it does. */
export function memoryUnder(array: PackedArray): WebAssembly.Memory | undefined {
  return memories.get(array.buffer);
}

/** The file as a buffer of its own, which for one in the kernels' memory is a copy. */
export function bufferOf<T>(file: Loaded<T>): Packed<T> {
  if (!('memory' in file)) return file;
  return new Uint8Array(file.memory.buffer, file.byteOffset, file.byteLength).slice().buffer;
}

interface Header {
  values: Record<string, unknown>;
  /** Offsets count bytes from the end of the header. */
  arrays: Record<string, { type: keyof typeof ARRAY_TYPES; offset: number; length: number }>;
  bytes: number;
}

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** A typed array has fewer than 2^32 items, so more bytes than that take several views. */
const CHUNK_BYTES = 2 ** 22;

export function* chunksOf(
  buffer: ArrayBufferLike,
  start = 0,
  length = buffer.byteLength,
): Iterable<Uint8Array> {
  for (let at = 0; at < length; at += CHUNK_BYTES)
    yield new Uint8Array(buffer, start + at, Math.min(CHUNK_BYTES, length - at));
}

/** The bytes of the packed fields, in order. The arrays are not copied. */
export function packInChunks(fields: object): Uint8Array[] {
  const header: Header = { values: {}, arrays: {}, bytes: 0 };
  const chunks: Uint8Array[] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (!ArrayBuffer.isView(value)) {
      header.values[name] = value;
      continue;
    }
    const { buffer, byteOffset, byteLength, length, [Symbol.toStringTag]: type } = value as PackedArray;
    header.arrays[name] = { type, offset: header.bytes, length };
    chunks.push(
      ...chunksOf(buffer, byteOffset, byteLength),
      new Uint8Array(aligned(byteLength) - byteLength),
    );
    header.bytes += aligned(byteLength);
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  const head = new Uint8Array(aligned(PREFIX_BYTES + json.length));
  new Int32Array(head.buffer, 0, 2).set([MAGIC, json.length]);
  head.set(json, PREFIX_BYTES);
  return [head, ...chunks];
}

/** Top-level typed arrays are stored as they are, and every other field as JSON. */
export function pack<T extends object>(
  fields: T,
  Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer,
): Packed<T> {
  const chunks = packInChunks(fields);
  const buffer = new Memory(chunks.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    new Uint8Array(buffer, offset, chunk.length).set(chunk);
    offset += chunk.length;
  }
  return buffer;
}

/** Finds arrays in packed fields that are not in memory. `bytesAt` gives a copy of some of their bytes. */
export class PackedReader<T extends object> {
  private readonly bytesAt: (offset: number, length: number) => ArrayBuffer;
  private readonly arrays: Header['arrays'];
  private readonly start: number;

  constructor(bytesAt: (offset: number, length: number) => ArrayBuffer) {
    this.bytesAt = bytesAt;
    const [, jsonBytes] = new Int32Array(bytesAt(0, PREFIX_BYTES));
    this.arrays = (JSON.parse(new TextDecoder().decode(bytesAt(PREFIX_BYTES, jsonBytes))) as Header).arrays;
    this.start = aligned(PREFIX_BYTES + jsonBytes);
  }

  length(name: keyof T & string): number {
    return this.arrays[name].length;
  }

  slice<Name extends keyof T & string>(name: Name, start: number, end: number): T[Name] {
    const { type, offset } = this.arrays[name];
    const size = ARRAY_TYPES[type].BYTES_PER_ELEMENT;
    return new ARRAY_TYPES[type](
      this.bytesAt(this.start + offset + start * size, (end - start) * size),
    ) as T[Name];
  }
}

/** The arrays are views of `file`: nothing is copied. */
export function unpack<T extends object>(file: Loaded<T>): T {
  if (!('memory' in file)) return unpackAt(file, 0, file.byteLength) as T;
  const { buffer } = file.memory;
  memories.set(buffer, file.memory);
  return unpackAt(buffer, file.byteOffset, file.byteLength) as T;
}

function unpackAt(buffer: ArrayBufferLike, byteOffset: number, byteLength: number): object {
  const [magic, jsonBytes] = byteLength < PREFIX_BYTES ? [0, 0] : new Int32Array(buffer, byteOffset, 2);
  if (magic !== MAGIC) throw new UserError('this is not a file that tsuji wrote');
  try {
    return fieldsOf(buffer, byteOffset, byteLength, jsonBytes);
  } catch (cause) {
    throw new UserError('the file is cut short or damaged', { cause });
  }
}

function fieldsOf(
  buffer: ArrayBufferLike,
  byteOffset: number,
  byteLength: number,
  jsonBytes: number,
): object {
  const headBytes = aligned(PREFIX_BYTES + jsonBytes);
  const start = byteOffset + headBytes;
  // Browsers decode no text straight from shared memory.
  const json = new Uint8Array(buffer, byteOffset + PREFIX_BYTES, jsonBytes).slice();
  const { values, arrays, bytes } = JSON.parse(new TextDecoder().decode(json)) as Header;
  if (headBytes + bytes !== byteLength) throw new RangeError(`expected ${headBytes + bytes} bytes`);
  for (const [name, { type, offset, length }] of Object.entries(arrays)) {
    values[name] = new ARRAY_TYPES[type](buffer as ArrayBuffer, start + offset, length);
  }
  return values;
}

/** A packed buffer as a field of another. It keeps its alignment, but `unnest` copies it. */
export function nest(buffer: ArrayBufferLike): Uint8Array {
  return new Uint8Array(buffer);
}

export function unnest<T extends object>(bytes: Uint8Array): T {
  return unpack<T>(bytes.slice().buffer);
}
