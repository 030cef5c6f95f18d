import { Arena } from '../base/arena.ts';
import { PairIndex } from '../base/pair-index.ts';
import { sequenceAt, sequenceCount, SequenceList, type Sequences } from '../base/sequences.ts';
import { attend, type Encoded, type Guide } from './attention.ts';
import { Matrix } from './matrix.ts';
import { type OutputLayer, predict } from './output.ts';
import { type PrefixTree, prefixTree } from './prefix-tree.ts';
import type { Layer, Tape } from './tape.ts';
import { BOUNDARY, RARE } from './word-ranks.ts';

export interface NetworkFields {
  /** Of word vectors and states; a multiple of 16. */
  size: number;
  rightToLeft: boolean;
  /** By word id. */
  sourceRanks: Int32Array;
  targetRanks: Int32Array;
  /** How many source ranks there are, and where each class of target ranks begins. */
  sourceCount: number;
  classStarts: Int32Array;
  /** Empty before training. */
  parameters: Float32Array;
}

/** Strides that are powers of two would crowd a column into a few cache sets. */
const PADDING = 4;

/** Each sequence as ranks, and then `BOUNDARY`. */
function toRanks(text: Sequences, ranks: Int32Array, reversed: boolean): Sequences {
  const list = new SequenceList();
  for (let line = 0; line < sequenceCount(text); line++) {
    const words = sequenceAt(text, line).map((word) => ranks[word] ?? RARE);
    list.items.append(reversed ? words.reverse() : words);
    list.items.push(BOUNDARY);
    list.close();
  }
  return list.view();
}

/**
 * The probability of a translation given its source: a bidirectional LSTM reads the source, and another that
 * attends to it predicts each word (Luong et al. 2015). It only ever scores what it is given.
 */
export class Network {
  readonly fields: NetworkFields;
  readonly arena = new Arena();
  /** The parameters are the arena's first floats. */
  readonly parameterCount: number;
  readonly sourceWords: Matrix;
  readonly output: OutputLayer;
  readonly layers: Record<'forward' | 'backward' | 'keys' | 'decoder' | 'blend' | 'classes', Layer>;

  constructor(fields: NetworkFields) {
    const { size, sourceCount, classStarts, parameters } = (this.fields = fields);
    const classCount = classStarts.length - 1;
    const shapes = {
      sourceWords: [sourceCount, size],
      targetWords: [classStarts[classCount], size],
      // A layer's last row is its bias.
      forward: [1.5 * size + 1, 1.5 * size],
      backward: [1.5 * size + 1, 1.5 * size],
      keys: [size + 1, size],
      decoder: [2 * size + 1, 3 * size],
      blend: [2 * size + 1, size],
      classes: [size + 1, classCount],
    };
    const floatsOf = ([rows, columns]: number[]): number => rows * (columns + PADDING);
    this.parameterCount = Object.values(shapes).reduce((total, shape) => total + floatsOf(shape), 0);
    const matrix = (shape: number[]): Matrix =>
      new Matrix(
        this.arena.take(floatsOf(shape)),
        shape[0],
        shape[1],
        shape[1] + PADDING,
        this.parameterCount,
      );
    const layer = (shape: number[]): Layer => {
      const whole = matrix(shape);
      return {
        weights: whole.sliceRows(0, whole.rows - 1),
        bias: whole.sliceRows(whole.rows - 1, whole.rows),
      };
    };
    this.sourceWords = matrix(shapes.sourceWords);
    const words = matrix(shapes.targetWords);
    this.layers = {
      forward: layer(shapes.forward),
      backward: layer(shapes.backward),
      keys: layer(shapes.keys),
      decoder: layer(shapes.decoder),
      blend: layer(shapes.blend),
      classes: layer(shapes.classes),
    };
    const classOf = new Int32Array(words.rows);
    for (let group = 0; group < classCount; group++)
      classOf.fill(group, classStarts[group], classStarts[group + 1]);
    this.output = { classes: this.layers.classes, words, classStarts, classOf };
    this.arena.floats.set(parameters);
  }

  /**
   * Each target's log probability. Targets of the same source share the work on what they begin with.
   * A guide has a position for each target word and for its end, in the order that they are predicted.
   */
  score(
    tape: Tape,
    sources: Sequences,
    targets: Sequences,
    sourceOf: (target: number) => number,
    guide?: Guide,
  ): Float64Array {
    const { sourceRanks, targetRanks, rightToLeft } = this.fields;
    const { items: words, starts } = toRanks(targets, targetRanks, rightToLeft);
    // The end of one sentence serves as the start of the next.
    const tree = prefixTree(
      { items: words.map((_, token) => words.at(token - 1) ?? BOUNDARY), starts },
      sourceOf,
    );
    const positions = new Int32Array(tree.parents.length);
    guide?.positions.forEach((position, token) => (positions[tree.nodes[token]] = position));
    const states = this.decode(
      tape,
      tree,
      this.encode(tape, toRanks(sources, sourceRanks, false)),
      guide && { ...guide, positions },
    );

    const events = new PairIndex(words.length);
    const eventOf = words.map((word, token) => events.add(tree.nodes[token], word));
    const { firsts, seconds } = events.fields();
    const scores = predict(tape, this.output, states, firsts, seconds);
    return new Float64Array(starts.length - 1).map((_, target) =>
      sequenceAt({ items: eventOf, starts }, target).reduce((total, event) => total + scores[event], 0),
    );
  }

  private encode(tape: Tape, { items, starts }: Sequences): Encoded {
    const { size } = this.fields;
    const words = tape.dropout(tape.gather(this.sourceWords, items));
    const values = tape.addRows(tape.zeros(items.length, size), words);
    [this.layers.forward, this.layers.backward].forEach((layer, reversed) => {
      const order = items.map((_, token) => token);
      for (let line = 0; reversed && line + 1 < starts.length; line++)
        sequenceAt({ items: order, starts }, line).reverse();
      const tree = prefixTree({ items: order, starts }, (sentence) => sentence);
      const outputs = recur(tape, tree, layer, (input, start, end) =>
        tape.addRows(input, words, tree.symbols.subarray(start, end)),
      );
      const half = values.sliceColumns((reversed * size) / 2, ((reversed + 1) * size) / 2);
      tape.addRows(
        half,
        outputs,
        order.map((token) => tree.nodes[token]),
      );
    });
    return { keys: tape.affine(values, this.layers.keys), values, starts };
  }

  /** By node: the state that predicts the next word. Each is also fed to the step after it. */
  private decode(tape: Tape, tree: PrefixTree, source: Encoded, guide: Guide | undefined): Matrix {
    const { size } = this.fields;
    const words = tape.dropout(tape.gather(this.output.words, tree.symbols));
    const states = tape.zeros(words.rows, size);
    const feed: Feed = (input, start, end) =>
      tape.addRows(
        tape.addRows(input, words.sliceRows(start, end)),
        states,
        tree.parents.subarray(start, end),
      );
    recur(tape, tree, this.layers.decoder, feed, (output, start, end) => {
      const both = tape.zeros(output.rows, 2 * size);
      tape.addRows(both.sliceColumns(0, size), output);
      const level = guide && { ...guide, positions: guide.positions.subarray(start, end) };
      attend(tape, both.sliceColumns(size, 2 * size), output, tree.roots.subarray(start, end), source, level);
      tape.addRows(
        states.sliceRows(start, end),
        tape.dropout(tape.tanh(tape.affine(both, this.layers.blend))),
      );
    });
    return states;
  }
}

/** Has a matrix with a row for each node of one level. */
type Feed = (matrix: Matrix, start: number, end: number) => void;

/** Runs an LSTM down a tree, and returns its output at each node. `feed` fills each level's input. */
function recur(tape: Tape, { parents, levels }: PrefixTree, layer: Layer, feed: Feed, use?: Feed): Matrix {
  const size = layer.weights.columns / 3;
  const width = layer.weights.rows;
  const [outputs, memories] = [tape.zeros(parents.length, size), tape.zeros(parents.length, size)];
  for (const [start, end] of levels) {
    const before = parents.subarray(start, end);
    const input = tape.zeros(end - start, width);
    feed(input.sliceColumns(0, width - size), start, end);
    tape.addRows(input.sliceColumns(width - size, width), outputs, before);
    const output = outputs.sliceRows(start, end);
    tape.cell(
      tape.affine(input, layer),
      tape.gather(memories, before),
      memories.sliceRows(start, end),
      output,
    );
    use?.(output, start, end);
  }
  return outputs;
}
