import type { Arena, Kernels } from '../base/arena.ts';
import type { Random } from '../base/random.ts';
import { Matrix } from './matrix.ts';

export interface Layer {
  weights: Matrix;
  bias: Matrix;
}

/** Dropout reads each row's mask from a random place in a pool of this many draws. */
const MASK_POOL = 1 << 14;

/** Operations on matrices. In training each leaves a step that passes the gradient back. */
export class Tape {
  readonly arena: Arena;
  readonly kernels: Kernels;
  private readonly random: Random | undefined;
  private readonly masks: number;
  private readonly steps: (() => void)[] = [];
  private readonly transposes = new Map<Matrix, number>();
  private readonly floor: number;

  constructor(arena: Arena, training?: { random: Random; dropout: number }) {
    this.arena = arena;
    this.kernels = arena.kernels;
    this.random = training?.random;
    this.masks = arena.take(training ? 2 * MASK_POOL : 0);
    for (let at = this.masks; training && at < arena.used; at++) {
      arena.floats[at] = training.random.next() < training.dropout ? 0 : 1 / (1 - training.dropout);
    }
    this.floor = arena.used;
  }

  get isTraining(): boolean {
    return this.random !== undefined;
  }

  /** Frees every matrix. */
  clear(): void {
    this.arena.used = this.floor;
    this.steps.length = 0;
    this.transposes.clear();
  }

  record(step: () => void): void {
    if (this.isTraining) this.steps.push(step);
  }

  backward(): void {
    for (const step of this.steps.reverse()) step();
  }

  zeros(rows: number, columns: number): Matrix {
    const size = rows * columns;
    return new Matrix(this.arena.take(this.isTraining ? 2 * size : size), rows, columns, columns, size);
  }

  /** Adds to each row of `into` the row of `from` that `rows` names, unless that is negative. */
  addRows(into: Matrix, from: Matrix, rows?: ArrayLike<number>): Matrix {
    const { addScaled } = this.kernels;
    const each = (pass: (row: number, source: number) => void): void => {
      for (let row = 0; row < into.rows; row++)
        if (!rows || rows[row] >= 0) pass(row, rows ? rows[row] : row);
    };
    each((row, source) => addScaled(into.row(row), from.row(source), 1, into.columns));
    this.record(() =>
      each((row, source) => addScaled(from.rowGradient(source), into.rowGradient(row), 1, into.columns)),
    );
    return into;
  }

  gather(from: Matrix, rows: ArrayLike<number>): Matrix {
    return this.addRows(this.zeros(rows.length, from.columns), from, rows);
  }

  affine(input: Matrix, { weights, bias }: Layer): Matrix {
    const { multiply } = this.kernels;
    const { rows, columns: depth, stride } = input;
    const { columns } = weights;
    const output = this.gather(bias, new Int32Array(rows));
    multiply(
      output.start,
      columns,
      input.start,
      stride,
      1,
      weights.start,
      weights.stride,
      rows,
      columns,
      depth,
    );
    this.record(() => {
      multiply(
        weights.gradient,
        weights.stride,
        input.start,
        1,
        stride,
        output.gradient,
        columns,
        depth,
        columns,
        rows,
      );
      multiply(
        input.gradient,
        stride,
        output.gradient,
        columns,
        1,
        this.transposed(weights),
        depth,
        rows,
        depth,
        columns,
      );
    });
    return output;
  }

  /** In place, on a whole matrix. */
  tanh(matrix: Matrix): Matrix {
    const size = matrix.rows * matrix.columns;
    this.kernels.tanh(matrix.start, size);
    this.record(() => this.kernels.tanhBackward(matrix.start, matrix.gradient, size));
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

  private transposed(weights: Matrix): number {
    let start = this.transposes.get(weights);
    if (start !== undefined) return start;
    const { rows, columns } = weights;
    this.transposes.set(weights, (start = this.arena.take(rows * columns)));
    const { floats } = this.arena;
    for (let row = 0; row < rows; row++) {
      for (let column = 0, from = weights.row(row); column < columns; column++)
        floats[start + column * rows + row] = floats[from + column];
    }
    return start;
  }
}

/** Turns scores into probabilities, in place. */
export function softmax(floats: Float32Array, start: number, end: number): void {
  let [most, total] = [-Infinity, 0];
  for (let at = start; at < end; at++) if (floats[at] > most) most = floats[at];
  // The floor keeps logarithms finite, and products clear of denormal numbers, which are slow.
  for (let at = start; at < end; at++) total += floats[at] = Math.exp(Math.max(-30, floats[at] - most));
  for (let at = start; at < end; at++) floats[at] /= total;
}
