import type { Matrix } from './matrix.ts';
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
  const { dot, dotRows, sumRows, addToRows, softmax } = kernels;
  const size = queries.columns;
  let loss = 0;
  sentences.forEach((sentence, row) => {
    const first = starts[sentence];
    const length = starts[sentence + 1] - first;
    const shares = tape.take(length);
    dotRows(shares, queries.row(row), keys.row(first), keys.stride, length, size);
    softmax(shares, length);
    sumRows(context.row(row), shares, values.row(first), values.stride, length, size);
    if (!wanted) return;
    const position = wanted.positions[row];
    const pull = position >= 0 ? wanted.weight : 0;
    if (pull > 0) loss -= pull * Math.log(memory.floats[shares + position]);

    tape.record(() => {
      const toContext = context.rowGradient(row);
      const mean = dot(toContext, context.row(row), size);
      const slopes = tape.take(length);
      dotRows(slopes, toContext, values.row(first), values.stride, length, size);
      const { floats } = memory;
      for (let at = 0; at < length; at++)
        floats[slopes + at] =
          floats[shares + at] * (floats[slopes + at] - mean + pull) - (at === position ? pull : 0);
      addToRows(toContext, shares, values.rowGradient(first), values.stride, length, size);
      addToRows(queries.row(row), slopes, keys.rowGradient(first), keys.stride, length, size);
      sumRows(queries.rowGradient(row), slopes, keys.row(first), keys.stride, length, size);
    });
  });
  return loss;
}
