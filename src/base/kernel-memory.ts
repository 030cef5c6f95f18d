/**
 * The kernels reach only one WebAssembly memory, so threads that share a network's weights must also work
 * beside them. The memory is cut into blocks. The first few hold a table of who has each block, and then the
 * network's file. Some more keep its weights, unpacked. The rest are scratch, which a thread borrows while it
 * scores and then gives back.
 */
import { ResourceError } from './errors.ts';
import { type Address, type Kernels, kernelsOver, PAGE_FLOATS } from './kernels.ts';
import { type InKernelMemory, type Loaded, memoryUnder, type PackedArray, unpack } from './packed.ts';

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
/** After the table stands the address of what is kept, or 0. */
const KEPT = MOST_BLOCKS;
/** On a new cache line. */
const AFTER_TABLE: Address = KEPT + 16;

let thisThread = UNNUMBERED_THREAD;

/** A thread that may be stopped at any moment takes a number above 0, for `reclaimScratch`. */
export function numberThisThread(thread: number): void {
  thisThread = thread;
}

const tableOf = (memory: WebAssembly.Memory): Int32Array => new Int32Array(memory.buffer, 0, KEPT + 1);

/** Frees what a thread had borrowed when it was stopped. It must have exited. */
export function reclaimScratch(files: Iterable<Loaded<object>>, thread: number): void {
  for (const file of files) {
    if (!('memory' in file)) continue;
    const table = tableOf(file.memory);
    for (let block = 0; block < MOST_BLOCKS; block++) Atomics.compareExchange(table, block, thread, FREE);
  }
}

/** A memory that has so many floats after its table. */
function createMemory(length: number, shared: boolean): WebAssembly.Memory {
  const blocks = Math.ceil((AFTER_TABLE + length) / BLOCK_FLOATS);
  const most = Math.min(MOST_BLOCKS, blocks + SCRATCH_BLOCKS);
  const memory = new WebAssembly.Memory({
    initial: blocks * BLOCK_PAGES,
    maximum: most * BLOCK_PAGES,
    shared,
  });
  tableOf(memory).fill(RESERVED, 0, MOST_BLOCKS).fill(FREE, blocks, most);
  return memory;
}

/**
 * Moves a file that has `parameters`, as a network's has, into a memory that the kernels of every thread
 * can share. Any other file stays where it is.
 */
export function shareWithKernels(file: SharedArrayBuffer): SharedArrayBuffer | InKernelMemory {
  const { parameters } = unpack<{ parameters?: unknown }>(file);
  if (!ArrayBuffer.isView(parameters)) return file;
  const { byteLength } = file;
  const memory = createMemory(byteLength / Float32Array.BYTES_PER_ELEMENT, true);
  const byteOffset = AFTER_TABLE * Float32Array.BYTES_PER_ELEMENT;
  new Uint8Array(memory.buffer, byteOffset, byteLength).set(new Uint8Array(file));
  return { memory, byteOffset, byteLength };
}

/** A memory that threads can share, which keeps so many zeros. */
export function memoryKeeping(length: number): WebAssembly.Memory {
  const memory = createMemory(length, true);
  tableOf(memory)[KEPT] = AFTER_TABLE;
  return memory;
}

/** Whole blocks that follow each other. */
export interface Scratch {
  start: Address;
  end: Address;
}

/** One thread's hold on a memory. */
export class KernelMemory {
  readonly kernels: Kernels;
  /** Replaced as the memory grows, so do not hold it while scratch is borrowed. */
  floats: Float32Array;
  private table: Int32Array;
  private readonly memory: WebAssembly.Memory;

  constructor(memory: WebAssembly.Memory) {
    this.memory = memory;
    this.kernels = kernelsOver(memory);
    this.floats = new Float32Array(memory.buffer);
    this.table = tableOf(memory);
  }

  /** The memory that `shareWithKernels` put the parameters in, or else one for this thread alone. */
  static beside(parameters: PackedArray): KernelMemory {
    return new KernelMemory(memoryUnder(parameters) ?? createMemory(0, false));
  }

  /** The address of what the memory keeps. */
  get kept(): Address {
    return Atomics.load(this.table, KEPT);
  }

  /** Unless a thread has done so, fills so many floats and keeps them for as long as the memory lasts. */
  keepOnce(length: number, fill: (start: Address) => void): void {
    if (this.kept === 0) {
      const scratch = this.borrow(length);
      fill(scratch.start);
      // In this order, a thread that is stopped half way cannot have the kept blocks taken back.
      this.mark(scratch.start / BLOCK_FLOATS, scratch.end / BLOCK_FLOATS, RESERVED);
      if (Atomics.compareExchange(this.table, KEPT, 0, scratch.start) !== 0) this.giveBack(scratch);
    }
    this.growTo(Math.ceil((this.kept + length) / BLOCK_FLOATS));
  }

  /** At least so many floats, with whatever their last user left in them. */
  borrow(length: number): Scratch {
    const count = Math.ceil(length / BLOCK_FLOATS);
    for (let first = 0, block = 0; block < MOST_BLOCKS; block++) {
      if (Atomics.compareExchange(this.table, block, FREE, thisThread) !== FREE) {
        this.mark(first, block, FREE);
        first = block + 1;
      } else if (block + 1 - first === count) {
        this.growTo(block + 1);
        return { start: first * BLOCK_FLOATS, end: (block + 1) * BLOCK_FLOATS };
      }
    }
    throw new ResourceError('a network has run out of working memory. Use fewer threads');
  }

  giveBack({ start, end }: Scratch): void {
    this.mark(start / BLOCK_FLOATS, end / BLOCK_FLOATS, FREE);
  }

  private mark(first: number, end: number, owner: number): void {
    for (let block = first; block < end; block++) Atomics.store(this.table, block, owner);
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
