/**
 * The kernels reach only one WebAssembly memory, so threads that share a network's weights must also work
 * beside them. The memory is cut into blocks. The first few hold a table of who has each block, and then the
 * weights. The rest are scratch, which a thread borrows while it scores and then gives back.
 */
import { ResourceError } from './errors.ts';
import { type Address, type Kernels, kernelsOver, PAGE_FLOATS } from './kernels.ts';
import { type InKernelMemory, type Loaded, memoryUnder, unpack } from './packed.ts';

const BLOCK_PAGES = 16;
const BLOCK_FLOATS = BLOCK_PAGES * PAGE_FLOATS;
/** A WebAssembly memory has at most 4 GiB. */
const MOST_BLOCKS = 4096;
/** For all threads together. Only those that have been used take real memory. */
const SCRATCH_BLOCKS = 1024;

// The table has an integer for each block: one of these, or the number of the thread that has borrowed it.
const FREE = 0;
const RESERVED = -1;
const UNNUMBERED_THREAD = -2;
const AFTER_TABLE: Address = MOST_BLOCKS;

const CACHE_LINE_BYTES = 64;

let thisThread = UNNUMBERED_THREAD;

/** A thread that may be stopped at any moment takes a number above 0, for `reclaimScratch`. */
export function numberThisThread(thread: number): void {
  thisThread = thread;
}

const tableOf = (memory: WebAssembly.Memory): Int32Array => new Int32Array(memory.buffer, 0, MOST_BLOCKS);

/** Frees what a thread had borrowed when it was stopped. It must have exited. */
export function reclaimScratch(files: Iterable<Loaded<object>>, thread: number): void {
  for (const file of files) {
    if (!('memory' in file)) continue;
    const table = tableOf(file.memory);
    for (let block = 0; block < MOST_BLOCKS; block++) Atomics.compareExchange(table, block, thread, FREE);
  }
}

/** A memory that keeps so many floats after its table. */
function createMemory(kept: number, shared: boolean): WebAssembly.Memory {
  const blocks = Math.ceil((AFTER_TABLE + kept) / BLOCK_FLOATS);
  const most = Math.min(MOST_BLOCKS, blocks + SCRATCH_BLOCKS);
  const memory = new WebAssembly.Memory({
    initial: blocks * BLOCK_PAGES,
    maximum: most * BLOCK_PAGES,
    shared,
  });
  tableOf(memory).fill(RESERVED).fill(FREE, blocks, most);
  return memory;
}

/**
 * Moves a file that has `parameters`, as a network's has, into a memory where the kernels of every thread can
 * read them. Any other file stays where it is.
 */
export function shareWithKernels(file: SharedArrayBuffer): SharedArrayBuffer | InKernelMemory {
  const { parameters } = unpack<{ parameters?: unknown }>(file);
  if (!(parameters instanceof Float32Array)) return file;
  const { byteLength } = file;
  // Products are quicker when no vector straddles two cache lines.
  const shift = CACHE_LINE_BYTES - (parameters.byteOffset % CACHE_LINE_BYTES);
  const memory = createMemory((shift + byteLength) / Float32Array.BYTES_PER_ELEMENT, true);
  const byteOffset = AFTER_TABLE * Float32Array.BYTES_PER_ELEMENT + shift;
  new Uint8Array(memory.buffer, byteOffset, byteLength).set(new Uint8Array(file));
  return { memory, byteOffset, byteLength };
}

/** Whole blocks that follow each other. */
export interface Scratch {
  start: Address;
  end: Address;
}

/** One thread's hold on a memory. */
export class KernelMemory {
  readonly kernels: Kernels;
  /** Where the parameters begin. */
  readonly start: Address;
  /** Replaced as the memory grows, so do not hold it while scratch is borrowed. */
  floats: Float32Array;
  private table: Int32Array;
  private readonly memory: WebAssembly.Memory;

  private constructor(memory: WebAssembly.Memory, start: Address) {
    this.memory = memory;
    this.start = start;
    this.kernels = kernelsOver(memory);
    this.floats = new Float32Array(memory.buffer);
    this.table = tableOf(memory);
  }

  /** For reading only. It uses the parameters where they lie if `shareWithKernels` put them there. */
  static over(parameters: Float32Array): KernelMemory {
    const shared = memoryUnder(parameters);
    if (!shared) return KernelMemory.withCopy(parameters, parameters.length);
    return new KernelMemory(shared, parameters.byteOffset / Float32Array.BYTES_PER_ELEMENT);
  }

  /** A memory for this thread alone, with a copy of the parameters and then zeros, `length` floats in all. */
  static withCopy(parameters: Float32Array, length: number): KernelMemory {
    const copy = new KernelMemory(createMemory(length, false), AFTER_TABLE);
    copy.floats.set(parameters, copy.start);
    return copy;
  }

  /** At least so many floats, with whatever their last user left in them. */
  borrow(length: number): Scratch {
    const count = Math.ceil(length / BLOCK_FLOATS);
    for (let first = 0, block = 0; block < MOST_BLOCKS; block++) {
      if (Atomics.compareExchange(this.table, block, FREE, thisThread) !== FREE) {
        this.free(first, block);
        first = block + 1;
      } else if (block + 1 - first === count) {
        this.growTo(block + 1);
        return { start: first * BLOCK_FLOATS, end: (block + 1) * BLOCK_FLOATS };
      }
    }
    throw new ResourceError('a network has run out of working memory. Use fewer threads');
  }

  giveBack({ start, end }: Scratch): void {
    this.free(start / BLOCK_FLOATS, end / BLOCK_FLOATS);
  }

  private free(first: number, end: number): void {
    for (let block = first; block < end; block++) Atomics.store(this.table, block, FREE);
  }

  private growTo(blocks: number): void {
    if (blocks * BLOCK_FLOATS <= this.floats.length) return;
    // Growing by nothing shows this thread how far the others have grown it.
    const missing = blocks * BLOCK_PAGES - this.memory.grow(0);
    if (missing > 0) this.memory.grow(missing);
    this.floats = new Float32Array(this.memory.buffer);
    this.table = tableOf(this.memory);
  }
}
