/**
 * Named typed arrays and a little JSON, laid over one buffer. Saving, loading and sharing with a worker
 * all move that buffer as it is. The layout is in docs/model-format.md.
 */
import { UserError } from './errors.ts';

const ARRAY_TYPES = { Uint8Array, Uint16Array, Int16Array, Int32Array, Float32Array, Float64Array };
const MAGIC = 0x696a7374; // "tsji", little-endian
const PREFIX_BYTES = 8;

export type PackedArray = Uint8Array | Uint16Array | Int16Array | Int32Array | Float32Array | Float64Array;

/** A buffer known to hold the fields `T`. */
export type Packed<T> = ArrayBufferLike & { readonly fields?: T };

interface Header {
  values: Record<string, unknown>;
  /** Offsets count bytes from the end of the header. */
  arrays: Record<string, { type: keyof typeof ARRAY_TYPES; offset: number; length: number }>;
  bytes: number;
}

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** Top-level typed arrays are stored as they are, and every other field as JSON. */
export function pack<T extends object>(fields: T): Packed<T> {
  const header: Header = { values: {}, arrays: {}, bytes: 0 };
  const arrays: [PackedArray, number][] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (!ArrayBuffer.isView(value)) {
      header.values[name] = value;
      continue;
    }
    const array = value as PackedArray;
    header.arrays[name] = { type: array[Symbol.toStringTag], offset: header.bytes, length: array.length };
    arrays.push([array, header.bytes]);
    header.bytes += aligned(array.byteLength);
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  const start = aligned(PREFIX_BYTES + json.length);
  const buffer = new ArrayBuffer(start + header.bytes);
  new Int32Array(buffer, 0, 2).set([MAGIC, json.length]);
  new Uint8Array(buffer, PREFIX_BYTES, json.length).set(json);
  for (const [array, offset] of arrays) {
    new ARRAY_TYPES[array[Symbol.toStringTag]](buffer, start + offset, array.length).set(array);
  }
  return buffer;
}

/** The arrays are views of `buffer`: nothing is copied. */
export function unpack<T extends object>(buffer: Packed<T>): T {
  const [magic, jsonBytes] = buffer.byteLength < PREFIX_BYTES ? [0, 0] : new Int32Array(buffer, 0, 2);
  if (magic !== MAGIC) throw new UserError('this is not a file that tsuji wrote');
  try {
    return fieldsOf(buffer, jsonBytes) as T;
  } catch (cause) {
    throw new UserError('the file is cut short or damaged', { cause });
  }
}

function fieldsOf(buffer: ArrayBufferLike, jsonBytes: number): object {
  const start = aligned(PREFIX_BYTES + jsonBytes);
  // Browsers decode no text straight from shared memory.
  const json = new Uint8Array(buffer, PREFIX_BYTES, jsonBytes).slice();
  const { values, arrays, bytes } = JSON.parse(new TextDecoder().decode(json)) as Header;
  if (start + bytes !== buffer.byteLength) throw new RangeError(`expected ${start + bytes} bytes`);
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
