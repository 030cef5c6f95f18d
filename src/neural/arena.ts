import { KERNELS } from './kernels.generated.ts';

type Kernel =
  | 'addScaled'
  | 'addProducts'
  | 'dot'
  | 'multiply'
  | 'tanh'
  | 'tanhBackward'
  | 'cell'
  | 'cellBackward'
  | 'adam';

/** kernels/index.ts has their arguments. */
export type Kernels = Record<Kernel, (...args: number[]) => number>;

const FLOATS_PER_PAGE = 16_384;

/** Rows of floats in an arena, and their gradients if it is training. */
export class Matrix {
  readonly start: number;
  readonly rows: number;
  readonly columns: number;
  readonly stride: number;
  /** From a value to its gradient. */
  readonly toGradient: number;

  constructor(start: number, rows: number, columns: number, stride: number, toGradient: number) {
    this.start = start;
    this.rows = rows;
    this.columns = columns;
    this.stride = stride;
    this.toGradient = toGradient;
  }

  get gradient(): number {
    return this.start + this.toGradient;
  }

  row(row: number): number {
    return this.start + row * this.stride;
  }

  rowGradient(row: number): number {
    return this.row(row) + this.toGradient;
  }

  sliceRows(start: number, end: number): Matrix {
    return new Matrix(this.row(start), end - start, this.columns, this.stride, this.toGradient);
  }

  sliceColumns(start: number, end: number): Matrix {
    return new Matrix(this.start + start, this.rows, end - start, this.stride, this.toGradient);
  }
}

let compiled: WebAssembly.Module | undefined;

/** The memory that the kernels work in. It is handed out in order, and taken back all at once. */
export class Arena {
  readonly kernels: Kernels;
  /** Replaced as the memory grows, so do not hold it across `take`. */
  floats: Float32Array;
  /** Lowering this frees all that was taken since. */
  used = 0;
  private readonly memory = new WebAssembly.Memory({ initial: 1 });

  constructor() {
    compiled ??= new WebAssembly.Module(KERNELS);
    this.kernels = new WebAssembly.Instance(compiled, { env: { memory: this.memory } }).exports as Kernels;
    this.floats = new Float32Array(this.memory.buffer);
  }

  /** The address of so many zeros. */
  take(length: number): number {
    const start = this.used;
    this.used += length;
    if (this.used > this.floats.length) {
      this.memory.grow(Math.ceil((1.25 * this.used - this.floats.length) / FLOATS_PER_PAGE));
      this.floats = new Float32Array(this.memory.buffer);
    }
    this.floats.fill(0, start, this.used);
    return start;
  }
}
