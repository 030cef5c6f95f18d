import type { Address } from '../base/kernels.ts';

/** Rows of floats in the kernels' memory, and their gradients if it is training. */
export class Matrix {
  readonly start: Address;
  readonly rows: number;
  readonly columns: number;
  readonly stride: number;
  /** From a value to its gradient. */
  readonly toGradient: number;

  constructor(start: Address, rows: number, columns: number, stride: number, toGradient: number) {
    this.start = start;
    this.rows = rows;
    this.columns = columns;
    this.stride = stride;
    this.toGradient = toGradient;
  }

  get gradient(): Matrix {
    return new Matrix(this.rowGradient(0), this.rows, this.columns, this.stride, 0);
  }

  row(row: number): Address {
    return this.start + row * this.stride;
  }

  rowGradient(row: number): Address {
    return this.row(row) + this.toGradient;
  }

  sliceRows(start: number, end: number): Matrix {
    return new Matrix(this.row(start), end - start, this.columns, this.stride, this.toGradient);
  }

  sliceColumns(start: number, end: number): Matrix {
    return new Matrix(this.start + start, this.rows, end - start, this.stride, this.toGradient);
  }
}
