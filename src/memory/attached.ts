import { sum } from '../base/lists.ts';
import { type Loaded, pack } from '../base/packed.ts';
import { buildMemory, type MemoryIndexFields, Memory, type MemoryFields, MOST_BYTES } from './memory.ts';
import type { StoredPair } from './pairs.ts';

/** A memory for one job. It is indexed once, and any number of translators and threads share it. */
export type AttachedMemory = Loaded<MemoryFields & MemoryIndexFields>;

/** UTF-8 takes up to three bytes for a code unit, and composing accents can make three of one. */
const MOST_BYTES_A_UNIT = 9;

/** Of a source's translations the most frequent holds, and of equally frequent ones the last. */
export function attachMemory(pairs: readonly StoredPair[]): AttachedMemory {
  const units = sum(pairs.map(({ source, target }) => source.length + target.length + 1));
  const fields = buildMemory(pairs, Math.min(MOST_BYTES, MOST_BYTES_A_UNIT * units));
  // A page that is not isolated has no shared memory.
  return pack({ ...fields, ...new Memory(fields).index }, globalThis.SharedArrayBuffer);
}
