import { Arena } from '../base/arena.ts';
import type { KernelMemory } from '../base/kernel-memory.ts';
import type { Address, Kernels } from '../base/kernels.ts';
import type { Random } from '../base/random.ts';
import { addProduct, Matrix } from './matrix.ts';

export interface Layer {
  weights: Matrix;
  bias: Matrix;
}

/** An LSTM cell has a forget gate, an output gate and a new value. */
export const GATES = 3;

/** Dropout reads each row's mask from a random place in a pool of this many draws. */
const MASK_POOL = 1 << 14;

/** Operations on matrices. In training each leaves a step that passes the gradient back. */
export class Tape {
  readonly memory: KernelMemory;
  readonly kernels: Kernels;
  private arena: Arena;
  private readonly random: Random | undefined;
  private readonly masks: Address = 0;
  private readonly steps: (() => void)[] = [];
  private readonly transposes = new Map<Matrix, Matrix>();

  constructor(memory: KernelMemory, training?: { random: Random; dropout: number }) {
    this.memory = memory;
    this.kernels = memory.kernels;
    this.arena = new Arena(memory);
    if (!training) return;
    const { random, dropout } = training;
    this.random = random;
    // They outlast `clear`, and go with the memory, which in training is the tape's alone.
    this.masks = memory.borrow(2 * MASK_POOL).start;
    for (let at = 0; at < 2 * MASK_POOL; at++)
      memory.floats[this.masks + at] = random.next() < dropout ? 0 : 1 / (1 - dropout);
  }

  get isTraining(): boolean {
    return this.random !== undefined;
  }

  /** Frees every matrix. */
  clear(): void {
    this.arena.clear();
    this.steps.length = 0;
    this.transposes.clear();
  }

  /** Frees the matrices that `work` makes, unless the gradient must yet pass through them. */
  briefly<T>(work: () => T): T {
    if (this.isTraining) return work();
    const lasting = this.arena;
    this.arena = new Arena(this.memory);
    try {
      return work();
    } finally {
      this.arena.clear();
      this.arena = lasting;
    }
  }

  record(step: () => void): void {
    if (this.isTraining) this.steps.push(step);
  }

  backward(): void {
    for (const step of this.steps.reverse()) step();
  }

  /** The address of so many zeros, which have no gradient. */
  take(length: number): Address {
    return this.arena.take(length);
  }

  zeros(rows: number, columns: number): Matrix {
    const size = rows * columns;
    return new Matrix(this.take(this.isTraining ? 2 * size : size), rows, columns, columns, size);
  }

  /** Adds to each row of `into` the row of `from` that `rows` names, unless that is negative. */
  addRows(into: Matrix, from: Matrix, rows?: ArrayLike<number>): Matrix {
    const { addScaled } = this.kernels;
    const { columns } = into;
    for (let row = 0; row < into.rows; row++) {
      const source = rows ? rows[row] : row;
      if (source >= 0) addScaled(into.row(row), from.row(source), 1, columns);
    }
    this.record(() => {
      for (let row = 0; row < into.rows; row++) {
        const source = rows ? rows[row] : row;
        if (source >= 0) addScaled(from.rowGradient(source), into.rowGradient(row), 1, columns);
      }
    });
    return into;
  }

  gather(from: Matrix, rows: ArrayLike<number>): Matrix {
    return this.addRows(this.zeros(rows.length, from.columns), from, rows);
  }

  affine(input: Matrix, { weights, bias }: Layer): Matrix {
    const { kernels } = this;
    const output = this.gather(bias, new Int32Array(input.rows));
    addProduct(kernels, output, input, weights);
    this.record(() => {
      addProduct(kernels, weights.gradient, input, output.gradient, 'transpose-a');
      addProduct(kernels, input.gradient, output.gradient, this.transposed(weights));
    });
    return output;
  }

  /** In place, on a whole matrix. */
  tanh(matrix: Matrix): Matrix {
    const size = matrix.rows * matrix.columns;
    this.kernels.tanh(matrix.start, size);
    this.record(() => this.kernels.tanhBackward(matrix.start, matrix.gradient.start, size));
    return matrix;
  }

  dropout(input: Matrix): Matrix {
    const { random, kernels } = this;
    if (!random) return input;
    const { rows, columns } = input;
    const output = this.zeros(rows, columns);
    const masks = new Int32Array(rows).map(() => this.masks + random.below(MASK_POOL));
    masks.forEach((mask, row) => kernels.addProducts(output.row(row), input.row(row), mask, columns));
    this.record(() =>
      masks.forEach((mask, row) =>
        kernels.addProducts(input.rowGradient(row), output.rowGradient(row), mask, columns),
      ),
    );
    return output;
  }

  /** One LSTM step for each row, written to `memory` and `output`. */
  cell(gates: Matrix, before: Matrix, memory: Matrix, output: Matrix): void {
    const { cell, cellBackward } = this.kernels;
    const { rows, columns } = output;
    for (let row = 0; row < rows; row++)
      cell(gates.row(row), before.row(row), memory.row(row), output.row(row), columns);
    this.record(() => {
      for (let row = 0; row < rows; row++) {
        cellBackward(
          gates.row(row),
          before.row(row),
          memory.row(row),
          columns,
          gates.rowGradient(row),
          before.rowGradient(row),
          memory.rowGradient(row),
          output.rowGradient(row),
        );
      }
    });
  }

  private transposed(weights: Matrix): Matrix {
    const known = this.transposes.get(weights);
    if (known) return known;
    const { rows, columns } = weights;
    const start = this.take(rows * columns);
    const { floats } = this.memory;
    for (let row = 0; row < rows; row++) {
      for (let column = 0, from = weights.row(row); column < columns; column++)
        floats[start + column * rows + row] = floats[from + column];
    }
    const transposed = new Matrix(start, columns, rows, rows, 0);
    this.transposes.set(weights, transposed);
    return transposed;
  }
}
