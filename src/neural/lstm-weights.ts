/** What an LSTM's file holds, and where each matrix lies in its parameters. */
import type { Address } from '../base/kernels.ts';
import { sum } from '../base/lists.ts';
import { Matrix } from './matrix.ts';
import type { OutputLayer } from './output.ts';
import { GATES, type Layer } from './tape.ts';
import type { Ranks } from './word-ranks.ts';

export interface NetworkFields {
  /** Of word vectors and states; a multiple of 16. */
  size: number;
  rightToLeft: boolean;
  /** It gives the probability of the model's source, so its own source is the model's target. */
  isInverse?: boolean;
  /** It reads no source, and so can learn from text that has none. */
  isMonolingual?: boolean;
  sourceRanks: Ranks;
  targetRanks: Ranks;
  /** How many source ranks there are, and where each class of target ranks begins. */
  sourceCount: number;
  classStarts: Int32Array;
  /** The matrices of `shapesOf`, in that order. */
  parameters: Float32Array;
}

export interface LstmWeights {
  sourceWords: Matrix;
  layers: Record<'forward' | 'backward' | 'keys' | 'decoder' | 'blend' | 'classes', Layer>;
  output: OutputLayer;
}

type Sizes = Pick<NetworkFields, 'size' | 'sourceCount' | 'classStarts'>;
type MatrixName = 'sourceWords' | 'targetWords' | keyof LstmWeights['layers'];

interface Shape {
  rows: number;
  columns: number;
}

/** Strides that are powers of two would crowd a column into a few cache sets. */
const PADDING = 4;

const floatsOf = ({ rows, columns }: Shape): number => rows * (columns + PADDING);

/** Its last row is its bias. */
const layerShape = (inputs: number, outputs: number): Shape => ({ rows: inputs + 1, columns: outputs });

/** It reads its input and its own last output, and gives the gates of each cell. */
const recurrentShape = (inputs: number, cells: number): Shape => layerShape(inputs + cells, GATES * cells);

function shapesOf({ size, sourceCount, classStarts }: Sizes): Record<MatrixName, Shape> {
  const classCount = classStarts.length - 1;
  // The two directions of the encoder each fill half of a source word's vector.
  const half = size / 2;
  return {
    sourceWords: { rows: sourceCount, columns: size },
    targetWords: { rows: classStarts[classCount], columns: size },
    forward: recurrentShape(size, half),
    backward: recurrentShape(size, half),
    keys: layerShape(size, size),
    decoder: recurrentShape(size, size),
    // It reads the decoder's output, and what that attends to.
    blend: layerShape(size + size, size),
    classes: layerShape(size, classCount),
  };
}

export function countParameters(sizes: Sizes): number {
  return sum(Object.values(shapesOf(sizes)).map(floatsOf));
}

/** The matrices of parameters that begin at `start`. In training, each lane's gradients follow them. */
export function layOutWeights(sizes: Sizes, start: Address, lane = 0): LstmWeights {
  const toGradient = (1 + lane) * countParameters(sizes);
  const matrices = {} as Record<MatrixName, Matrix>;
  let next = start;
  for (const [name, shape] of Object.entries(shapesOf(sizes))) {
    matrices[name as MatrixName] = new Matrix(
      next,
      shape.rows,
      shape.columns,
      shape.columns + PADDING,
      toGradient,
    );
    next += floatsOf(shape);
  }
  const layer = (whole: Matrix): Layer => ({
    weights: whole.sliceRows(0, whole.rows - 1),
    bias: whole.sliceRows(whole.rows - 1, whole.rows),
  });
  const layers = {
    forward: layer(matrices.forward),
    backward: layer(matrices.backward),
    keys: layer(matrices.keys),
    decoder: layer(matrices.decoder),
    blend: layer(matrices.blend),
    classes: layer(matrices.classes),
  };
  const { classStarts } = sizes;
  const { sourceWords, targetWords: words } = matrices;
  const classOf = new Int32Array(words.rows);
  for (let group = 0; group + 1 < classStarts.length; group++)
    classOf.fill(group, classStarts[group], classStarts[group + 1]);
  return { sourceWords, layers, output: { classes: layers.classes, words, classStarts, classOf } };
}
