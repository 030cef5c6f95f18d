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
  | 'adam'
  | 'inferLinks';

/** The files in kernels/ have their arguments. */
export type Kernels = Record<Kernel, (...args: number[]) => number>;

const FLOATS_PER_PAGE = 16_384;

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
    this.makeRoom(this.used);
    this.floats.fill(0, start, this.used);
    return start;
  }

  makeRoom(length: number): void {
    if (length <= this.floats.length) return;
    this.memory.grow(Math.ceil((1.25 * length - this.floats.length) / FLOATS_PER_PAGE));
    this.floats = new Float32Array(this.memory.buffer);
  }
}
