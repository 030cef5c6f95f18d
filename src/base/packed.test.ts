import fc from 'fast-check';
import { expect, it } from 'vitest';
import { UserError } from './errors.ts';
import { nest, pack, unnest, unpack } from './packed.ts';

const anyArray = fc.oneof(
  fc.uint8Array(),
  fc.uint16Array(),
  fc.int16Array(),
  fc.int32Array(),
  fc.float32Array(),
  fc.float64Array(),
);
const anyField = fc.oneof(
  anyArray,
  anyArray.map((array) => array.subarray(1)),
  fc.integer(),
  fc.array(fc.string({ unit: 'binary' })),
);
const anyFields = fc.dictionary(fc.constantFrom('a', 'b', 'values', 'bytes', '語'), anyField);
const sample = pack({ name: 'x', items: Int32Array.of(1, 2, 3) });

it('gives back what was packed: directly, nested and from shared memory', () => {
  fc.assert(
    fc.property(anyFields, (fields) => {
      const buffer = pack(fields);
      const shared = new SharedArrayBuffer(buffer.byteLength);
      new Uint8Array(shared).set(new Uint8Array(buffer));
      const nested = unnest(unpack(pack({ odd: Uint8Array.of(1), inner: nest(buffer) })).inner);
      for (const found of [unpack(buffer), unpack(shared), nested]) expect(found).toEqual(fields);
    }),
  );
});

it('copies no array when it unpacks', () => {
  expect(unpack(sample).items.buffer).toBe(sample);
});

it('refuses a foreign file, and one cut short anywhere', () => {
  expect(() => unpack(new TextEncoder().encode('some other file').buffer)).toThrow(
    /not a file that tsuji wrote/,
  );
  for (let length = 0; length < sample.byteLength; length++)
    expect(() => unpack(sample.slice(0, length))).toThrow(UserError);
});

it('refuses a header with any byte wiped', () => {
  const headerEnd = new Uint8Array(sample).lastIndexOf('}'.charCodeAt(0));
  for (let at = 0; at <= headerEnd; at++) {
    const bytes = new Uint8Array(sample.slice(0));
    bytes[at] = bytes[at] === 0 ? 255 : 0;
    expect(() => unpack(bytes.buffer)).toThrow(UserError);
  }
});
