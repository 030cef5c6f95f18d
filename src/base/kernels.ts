import { FOR_PRIVATE_MEMORY, FOR_SHARED_MEMORY } from './kernels.generated.ts';

/** Counts floats, as an index of a Float32Array over the kernels' memory does. */
export type Address = number;

type OverRows = (
  a: Address,
  b: Address,
  rows: Address,
  stride: number,
  count: number,
  length: number,
) => void;
type Packer = (
  panels: Address,
  scales: Address,
  from: Address,
  stride: number,
  rows: number,
  columns: number,
) => void;

/** What the files in kernels/ export. They say what each does, and what lengths it takes. */
export interface Kernels {
  clear: (values: Address, length: number) => void;
  copy: (into: Address, from: Address, length: number) => void;
  addScaled: (into: Address, from: Address, scale: number, length: number) => void;
  addProducts: (into: Address, a: Address, b: Address, length: number) => void;
  dot: (a: Address, b: Address, length: number) => number;
  dotRows: OverRows;
  sumRows: OverRows;
  addToRows: OverRows;
  /** Call these three through neural/products.ts. */
  packRows: Packer;
  packColumns: Packer;
  multiply: (
    c: Address,
    cStride: number,
    base: Address,
    baseStride: number,
    a: Address,
    aScales: Address,
    rows: number,
    b: Address,
    bScales: Address,
    columns: number,
    pairs: number,
  ) => void;
  softmax: (values: Address, length: number) => void;
  tanh: (values: Address, length: number) => void;
  tanhBackward: (values: Address, gradient: Address, length: number) => void;
  cell: (gates: Address, before: Address, memory: Address, output: Address, size: number) => void;
  cellBackward: (
    gates: Address,
    before: Address,
    memory: Address,
    size: number,
    gatesGradient: Address,
    beforeGradient: Address,
    memoryGradient: Address,
    outputGradient: Address,
  ) => void;
  adam: (values: Address, length: number, spacing: number, rate: number) => void;
  inferLinks: (
    values: Address,
    positions: number,
    words: number,
    rowWidth: number,
    nullProbability: number,
  ) => void;
}

/** WebAssembly sizes a memory in pages. */
export const PAGE_FLOATS = 16_384;

const compiled = new Map<Uint8Array, WebAssembly.Module>();

export function kernelsOver(memory: WebAssembly.Memory): Kernels {
  const code = memory.buffer[Symbol.toStringTag] === 'ArrayBuffer' ? FOR_PRIVATE_MEMORY : FOR_SHARED_MEMORY;
  const module = compiled.get(code) ?? new WebAssembly.Module(code);
  compiled.set(code, module);
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
}

/** Kernels with a memory of their own, which has at least so many floats and never grows. */
export function kernelsWithRoom(length: number): { kernels: Kernels; floats: Float32Array } {
  const pages = Math.ceil(length / PAGE_FLOATS);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  return { kernels: kernelsOver(memory), floats: new Float32Array(memory.buffer) };
}
