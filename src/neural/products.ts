/** Matrix products, whose factors are rounded to about 12 bits. kernels/products.ts has the method. */
import type { Address, Kernels } from '../base/kernels.ts';
import type { Matrix } from './matrix.ts';

const PANEL_VECTORS = 8;

/** The rows or the columns of a matrix, ready to be multiplied. */
export interface Panels {
  start: Address;
  scales: Address;
  count: number;
  /** Half of each vector's length. */
  pairs: number;
}

/** Where the panels of a matrix would lie. `take` gives room for so many floats. */
export function placePanels(
  matrix: Matrix,
  along: 'rows' | 'columns',
  take: (length: number) => Address,
): Panels {
  const count = matrix[along];
  const pairs = Math.ceil(matrix[along === 'rows' ? 'columns' : 'rows'] / 2);
  const padded = PANEL_VECTORS * Math.ceil(count / PANEL_VECTORS);
  const start = take(padded * (pairs + 1));
  return { start, scales: start + padded * pairs, count, pairs };
}

/** The matrix has a multiple of 8 of columns. */
export function packPanels(
  kernels: Kernels,
  matrix: Matrix,
  along: 'rows' | 'columns',
  take: (length: number) => Address,
): Panels {
  const panels = placePanels(matrix, along, take);
  const pack = along === 'rows' ? kernels.packRows : kernels.packColumns;
  pack(panels.start, panels.scales, matrix.start, matrix.stride, matrix.rows, matrix.columns);
  return panels;
}

/** Adds the dot product of each vector of `rows` with each of `columns` to `into`, or to a `bias` in its place. */
export function multiply(kernels: Kernels, into: Matrix, rows: Panels, columns: Panels, bias?: Matrix): void {
  kernels.multiply(
    into.start,
    into.stride,
    (bias ?? into).start,
    bias ? 0 : into.stride,
    rows.start,
    rows.scales,
    rows.count,
    columns.start,
    columns.scales,
    columns.count,
    rows.pairs,
  );
}
