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
