import { addProduct, type Matrix } from './matrix.ts';
import type { Tape } from './tape.ts';

/** A batch of source sentences, with a row for each token. */
export interface SourceVectors {
  keys: Matrix;
  values: Matrix;
  /** By sentence: its first row. */
  starts: Int32Array;
}

export interface WantedAttention {
  /** By query; negative where there is none. */
  positions: Int32Array;
  weight: number;
}

/**
 * Fills each row of `context` with the values of its sentence, weighted by how well their keys match its query.
 * Returns the loss for the attention that is wanted: minus the weighted logarithms of the shares that it got.
 */
export function attend(
  tape: Tape,
  context: Matrix,
  queries: Matrix,
  sentences: Int32Array,
  { keys, values, starts }: SourceVectors,
  wanted?: WantedAttention,
): number {
  const { memory, kernels } = tape;
  const { dot, dotRows, addScaled, softmax } = kernels;
  const size = queries.columns;
  let loss = 0;

  /** Queries of one sentence that follow each other make one product. */
  function attendTogether(firstRow: number, endRow: number): void {
    const first = starts[sentences[firstRow]];
    const length = starts[sentences[firstRow] + 1] - first;
    const shares = tape.zeros(endRow - firstRow, length);
    for (let row = firstRow; row < endRow; row++) {
      const own = shares.row(row - firstRow);
      dotRows(own, queries.row(row), keys.row(first), keys.stride, length, size);
      softmax(own, length);
      const position = wanted?.positions[row] ?? -1;
      const pull = wanted && position >= 0 ? wanted.weight : 0;
      if (pull > 0) loss -= pull * Math.log(memory.floats[own + position]);

      tape.record(() => {
        const mean = dot(context.rowGradient(row), context.row(row), size);
        const worths = shares.rowGradient(row - firstRow);
        dotRows(worths, context.rowGradient(row), values.row(first), values.stride, length, size);
        const { floats } = memory;
        for (let at = 0; at < length; at++) {
          const share = floats[own + at];
          const slope = share * (floats[worths + at] - mean + pull) - (at === position ? pull : 0);
          addScaled(values.rowGradient(first + at), context.rowGradient(row), share, size);
          addScaled(keys.rowGradient(first + at), queries.row(row), slope, size);
          addScaled(queries.rowGradient(row), keys.row(first + at), slope, size);
        }
      });
    }
    addProduct(kernels, context.sliceRows(firstRow, endRow), shares, values.sliceRows(first, first + length));
  }

  for (let start = 0, end = 0; start < sentences.length; start = end) {
    while (end < sentences.length && sentences[end] === sentences[start]) end++;
    attendTogether(start, end);
  }
  return loss;
}
