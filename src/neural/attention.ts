import type { Matrix } from './matrix.ts';
import { softmax, type Tape } from './tape.ts';

/** A batch of source sentences, with a row for each token. */
export interface Encoded {
  keys: Matrix;
  values: Matrix;
  /** By sentence: its first row. */
  starts: Int32Array;
}

/** Training also rewards attention to the word that the word alignment names (Chen et al. 2016). */
export interface Guide {
  /** By query; negative where there is none. */
  positions: Int32Array;
  weight: number;
}

/** Adds to each row of `context` the values of its sentence, weighted by how well their keys match its query. */
export function attend(
  tape: Tape,
  context: Matrix,
  queries: Matrix,
  sentences: Int32Array,
  source: Encoded,
  guide?: Guide,
): void {
  const {
    arena,
    kernels: { dot, addScaled },
  } = tape;
  const { keys, values, starts } = source;
  const size = queries.columns;
  sentences.forEach((sentence, row) => {
    const first = starts[sentence];
    const length = starts[sentence + 1] - first;
    const shares = arena.take(length);
    const { floats } = arena;
    for (let at = 0; at < length; at++)
      floats[shares + at] = dot(queries.row(row), keys.row(first + at), size);
    softmax(floats, shares, shares + length);
    for (let at = 0; at < length; at++)
      addScaled(context.row(row), values.row(first + at), floats[shares + at], size);

    tape.record(() => {
      const wanted = guide?.positions[row] ?? -1;
      const pull = guide && wanted >= 0 ? guide.weight : 0;
      const mean = dot(context.rowGradient(row), context.row(row), size);
      for (let at = 0; at < length; at++) {
        const share = arena.floats[shares + at];
        const worth = dot(context.rowGradient(row), values.row(first + at), size);
        const slope = share * (worth - mean + pull) - (at === wanted ? pull : 0);
        addScaled(values.rowGradient(first + at), context.rowGradient(row), share, size);
        addScaled(keys.rowGradient(first + at), queries.row(row), slope, size);
        addScaled(queries.rowGradient(row), keys.row(first + at), slope, size);
      }
    });
  });
}
