import type { Matrix } from './matrix.ts';
import { type Layer, softmax, type Tape } from './tape.ts';

/** Predicts a word's class, and then the word among its class, so that no step visits the whole vocabulary. */
export interface OutputLayer {
  classes: Layer;
  /** By rank. A row is a vector, then a bias and padding. */
  words: Matrix;
  classStarts: Int32Array;
  classOf: Int32Array;
}

/** The log probability of each of `words` after the state that `rows` names. The loss is minus their sum. */
export function predict(
  tape: Tape,
  layer: OutputLayer,
  states: Matrix,
  rows: Int32Array,
  words: Int32Array,
): Float64Array {
  const {
    arena,
    kernels: { dot, addScaled },
  } = tape;
  const { words: vectors, classStarts, classOf } = layer;
  const size = states.columns;
  const classCount = classOf[classOf.length - 1] + 1;
  const classes = tape.affine(states, layer.classes);
  for (let row = 0; row < states.rows; row++)
    softmax(arena.floats, classes.row(row), classes.row(row) + classCount);

  return Float64Array.from(words, (word, nth) => {
    const [row, group] = [rows[nth], classOf[word]];
    const first = classStarts[group];
    const length = classStarts[group + 1] - first;
    const shares = arena.take(length);
    const { floats } = arena;
    for (let at = 0; at < length; at++) {
      floats[shares + at] =
        dot(states.row(row), vectors.row(first + at), size) + floats[vectors.row(first + at) + size];
    }
    softmax(floats, shares, shares + length);

    tape.record(() => {
      const { floats } = arena;
      addScaled(classes.rowGradient(row), classes.row(row), 1, classes.columns);
      floats[classes.rowGradient(row) + group]--;
      for (let at = 0; at < length; at++) {
        const slope = floats[shares + at] - Number(first + at === word);
        addScaled(states.rowGradient(row), vectors.row(first + at), slope, size);
        addScaled(vectors.rowGradient(first + at), states.row(row), slope, size);
        floats[vectors.rowGradient(first + at) + size] += slope;
      }
    });
    return Math.log(floats[classes.row(row) + group] * floats[shares + word - first]);
  });
}
