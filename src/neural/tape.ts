import { Arena } from '../base/arena.ts';
import type { KernelMemory } from '../base/kernel-memory.ts';
import type { Address, Kernels } from '../base/kernels.ts';
import { sum } from '../base/lists.ts';
import type { Random } from '../base/random.ts';
import { Matrix } from './matrix.ts';
import { multiply, packPanels, type Panels } from './products.ts';

export interface Layer {
  weights: Matrix;
  bias: Matrix;
  /** The columns of weights that no longer change. */
  panels?: Panels;
}

/** A layer in one batch of training. */
interface LayerUse {
  columns: Panels;
  rows: Panels;
  inputs: Matrix[];
  outputs: Matrix[];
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
  private readonly uses = new Map<Layer, LayerUse>();

  constructor(memory: KernelMemory, training?: { random: Random; dropout: number }) {
    this.memory = memory;
    this.kernels = memory.kernels;
    this.arena = new Arena(memory);
    if (!training) return;
    const { random, dropout } = training;
    this.random = random;
    // They outlast `clear`, and go with the memory, which in training serves one network.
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
    this.uses.clear();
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
    // One product over all steps is quicker than one for each.
    for (const [{ weights, bias }, { inputs, outputs }] of this.uses) {
      const slopes = this.stack(outputs.map(({ gradient }) => gradient));
      multiply(
        this.kernels,
        weights.gradient,
        this.pack(this.stack(inputs), 'columns'),
        this.pack(slopes, 'columns'),
      );
      for (let row = 0; row < slopes.rows; row++)
        this.kernels.addScaled(bias.rowGradient(0), slopes.row(row), 1, slopes.columns);
    }
  }

  /** The address of so many floats, which are not cleared and have no gradient. */
  readonly take = (length: number): Address => this.arena.take(length);

  /** Its gradient is zero, and its values are yet to be written. */
  blank(rows: number, columns: number): Matrix {
    const size = rows * columns;
    const start = this.take(this.isTraining ? 2 * size : size);
    if (this.isTraining) this.kernels.clear(start + size, size);
    return new Matrix(start, rows, columns, columns, size);
  }

  zeros(rows: number, columns: number): Matrix {
    const matrix = this.blank(rows, columns);
    this.kernels.clear(matrix.start, rows * columns);
    return matrix;
  }

  pack(matrix: Matrix, along: 'rows' | 'columns'): Panels {
    return packPanels(this.kernels, matrix, along, this.take);
  }

  /** Adds to each row of `into` the row of `from` that `rows` names, unless that is negative. */
  addRows(into: Matrix, from: Matrix, rows?: ArrayLike<number>): Matrix {
    const { addScaled } = this.kernels;
    const { columns } = into;
    for (let row = 0; row < into.rows; row++) {
      const source = rows ? rows[row] : row;
      if (source >= 0) addScaled(into.row(row), from.row(source), 1, columns);
    }
    return this.passBack(into, from, rows);
  }

  /** The same for a matrix of zeros. */
  gather(from: Matrix, rows: ArrayLike<number>): Matrix {
    return this.setRows(this.blank(rows.length, from.columns), from, rows);
  }

  /** The same for a matrix whose values are yet to be written. */
  setRows(into: Matrix, from: Matrix, rows?: ArrayLike<number>): Matrix {
    const { copy, clear } = this.kernels;
    for (let row = 0; row < into.rows; row++) {
      const source = rows ? rows[row] : row;
      if (source >= 0) copy(into.row(row), from.row(source), into.columns);
      else clear(into.row(row), into.columns);
    }
    return this.passBack(into, from, rows);
  }

  /** `input` is a whole matrix. */
  affine(input: Matrix, layer: Layer): Matrix {
    const { kernels } = this;
    const { weights, bias, panels } = layer;
    const use = this.isTraining ? this.useOf(layer) : undefined;
    const output = this.blank(input.rows, weights.columns);
    multiply(
      kernels,
      output,
      this.pack(input, 'rows'),
      use?.columns ?? panels ?? this.pack(weights, 'columns'),
      bias,
    );
    if (!use) return output;
    use.inputs.push(input);
    use.outputs.push(output);
    this.record(() => multiply(kernels, input.gradient, this.pack(output.gradient, 'rows'), use.rows));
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

  private passBack(into: Matrix, from: Matrix, rows?: ArrayLike<number>): Matrix {
    const { addScaled } = this.kernels;
    this.record(() => {
      for (let row = 0; row < into.rows; row++) {
        const source = rows ? rows[row] : row;
        if (source >= 0) addScaled(from.rowGradient(source), into.rowGradient(row), 1, into.columns);
      }
    });
    return into;
  }

  private useOf(layer: Layer): LayerUse {
    const use = this.uses.get(layer) ?? {
      columns: this.pack(layer.weights, 'columns'),
      rows: this.pack(layer.weights, 'rows'),
      inputs: [],
      outputs: [],
    };
    this.uses.set(layer, use);
    return use;
  }

  /** Whole matrices, one below the other. */
  private stack(parts: Matrix[]): Matrix {
    if (parts.length === 1) return parts[0];
    const [{ columns }] = parts;
    const rows = sum(parts.map((part) => part.rows));
    const start = this.take(rows * columns);
    let next = start;
    for (const part of parts) {
      this.kernels.copy(next, part.start, part.rows * columns);
      next += part.rows * columns;
    }
    return new Matrix(start, rows, columns, columns, 0);
  }
}
