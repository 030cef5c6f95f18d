import { range } from '../base/lists.ts';
import type { Matrix } from './matrix.ts';
import type { Layer, Tape } from './tape.ts';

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
  allStates: Matrix,
  rows: ArrayLike<number>,
  words: ArrayLike<number>,
): number[] {
  const { memory } = tape;
  const { dotRows, sumRows, addToRows, addScaled, softmax } = tape.kernels;
  const { words: vectors, classStarts, classOf } = layer;
  const size = allStates.columns;

  // A state's classes are predicted once, however many words follow it.
  const distinct = new Map<number, number>();
  const places = range(rows.length).map((nth) => {
    if (!distinct.has(rows[nth])) distinct.set(rows[nth], distinct.size);
    return distinct.get(rows[nth]) ?? 0;
  });
  const states = tape.gather(allStates, [...distinct.keys()]);
  const classes = tape.affine(states, layer.classes);
  const classCount = classOf[classOf.length - 1] + 1;
  for (let row = 0; row < states.rows; row++) softmax(classes.row(row), classCount);

  return places.map((row, nth) => {
    const word = words[nth];
    const group = classOf[word];
    const first = classStarts[group];
    const length = classStarts[group + 1] - first;
    const shares = tape.take(length);
    const { floats } = memory;
    dotRows(shares, states.row(row), vectors.row(first), vectors.stride, length, size);
    for (let at = 0; at < length; at++) floats[shares + at] += floats[vectors.row(first + at) + size];
    softmax(shares, length);

    tape.record(() => {
      const { floats } = memory;
      addScaled(classes.rowGradient(row), classes.row(row), 1, classes.columns);
      floats[classes.rowGradient(row) + group]--;
      // The shares become the slopes.
      floats[shares + word - first]--;
      sumRows(states.rowGradient(row), shares, vectors.row(first), vectors.stride, length, size);
      addToRows(states.row(row), shares, vectors.rowGradient(first), vectors.stride, length, size);
      for (let at = 0; at < length; at++)
        floats[vectors.rowGradient(first + at) + size] += floats[shares + at];
    });
    return Math.log(floats[classes.row(row) + group] * floats[shares + word - first]);
  });
}
