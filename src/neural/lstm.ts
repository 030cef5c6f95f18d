import type { KernelMemory } from '../base/kernel-memory.ts';
import { IntList, sum } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { sequenceAt, sequenceCount, SequenceList, type Sequences } from '../base/sequences.ts';
import { attend, type SourceVectors } from './attention.ts';
import type { LstmWeights } from './lstm-weights.ts';
import type { Matrix } from './matrix.ts';
import { type Encoded, Network } from './network.ts';
import { predict } from './output.ts';
import { prefixTree } from './prefix-tree.ts';
import { openNetwork, type StoredNetwork } from './stored-network.ts';
import { GATES, type Layer, Tape } from './tape.ts';
import { BOUNDARY, RARE } from './word-ranks.ts';

/** Training also rewards attention to the word that the word alignment names (Chen et al. 2016). */
export interface Guide {
  /** For each pair, a source position or -1 for each target symbol and the end, in the order they are read. */
  positions: Sequences;
  weight: number;
}

/**
 * The probability of a translation given its source: a bidirectional LSTM reads the source, and another that
 * attends to it predicts each word (Luong et al. 2015). Its symbols are the ranks of words.
 */
export class Lstm extends Network {
  readonly end = BOUNDARY;
  readonly rightToLeft: boolean;
  readonly fields: StoredNetwork;
  readonly memory: KernelMemory;
  readonly weights: LstmWeights;

  constructor(fields: StoredNetwork, { memory, weights } = openNetwork(fields)) {
    super();
    this.rightToLeft = fields.rightToLeft;
    this.fields = fields;
    this.memory = memory;
    this.weights = weights;
  }

  symbolOf(word: number): number {
    return this.fields.targetRanks[word] ?? RARE;
  }

  encode(sources: Sequences, room: number): Encoded {
    const tape = new Tape(this.memory);
    try {
      return new LstmStates(tape, this.weights, this.readSources(tape, sources), room);
    } catch (error) {
      tape.clear();
      throw error;
    }
  }

  /** What training lowers: minus the log probabilities of the targets, and of the attention that is wanted. */
  loss(tape: Tape, sources: Sequences, targets: Sequences, guide: Guide): number {
    const tree = prefixTree(this.spell(targets), (pair) => pair);
    const source = this.readSources(tape, sources);
    const states = new LstmStates(tape, this.weights, source, this.countSteps(tree), guide);
    const scores = this.scoreTree(states, tree);
    return states.guideLoss - sum(scores.map(sum));
  }

  private readSources(tape: Tape, sources: Sequences): SourceVectors {
    const { size, sourceRanks } = this.fields;
    const { sourceWords, layers } = this.weights;
    const ranks = new SequenceList();
    for (let source = 0; source < sequenceCount(sources); source++) {
      for (const word of sequenceAt(sources, source)) ranks.items.push(sourceRanks[word] ?? RARE);
      ranks.items.push(BOUNDARY);
      ranks.close();
    }
    const { items, starts } = ranks.view();
    const words = tape.dropout(tape.gather(sourceWords, items));
    const values = tape.setRows(tape.blank(words.rows, size), words);
    // Without dropout equal words have equal rows, so sources that begin or end alike share that work.
    const rows = { items: tape.isTraining ? items.map((_, token) => token) : firstPlaces(items), starts };
    const half = size / 2;
    tape.addRows(values.sliceColumns(0, half), readAlong(tape, layers.forward, words, rows, 'forward'));
    tape.addRows(values.sliceColumns(half, size), readAlong(tape, layers.backward, words, rows, 'backward'));
    return { keys: tape.affine(values, layers.keys), values, starts };
  }
}

/** An LSTM layer's output and memory in each of a number of states. */
class Cells {
  readonly outputs: Matrix;
  private readonly memories: Matrix;
  private readonly tape: Tape;
  private readonly layer: Layer;

  constructor(tape: Tape, layer: Layer, states: number) {
    const size = layer.weights.columns / GATES;
    this.tape = tape;
    this.layer = layer;
    this.outputs = tape.blank(states, size);
    this.memories = tape.blank(states, size);
  }

  /**
   * Fills the states from `first` on, each from one that is `before` it or from -1 for none, and returns their
   * outputs. `feed` writes a row of input for each.
   */
  advance(first: number, before: Int32Array, feed: (input: Matrix) => void): Matrix {
    const { tape, layer, outputs, memories } = this;
    const end = first + before.length;
    const joined = tape.blank(before.length, layer.weights.rows);
    const inputs = joined.columns - outputs.columns;
    feed(joined.sliceColumns(0, inputs));
    tape.setRows(joined.sliceColumns(inputs, joined.columns), outputs, before);
    const output = outputs.sliceRows(first, end);
    tape.cell(
      tape.affine(joined, layer),
      tape.gather(memories, before),
      memories.sliceRows(first, end),
      output,
    );
    return output;
  }
}

/** For each item, where it first stands. */
function firstPlaces(items: Int32Array): Int32Array {
  const places = new Map<number, number>();
  for (let at = items.length - 1; at >= 0; at--) places.set(items[at], at);
  return items.map((item) => places.get(item) ?? 0);
}

/** Runs a layer along all sentences at once, and returns its output at each word. Sentences name rows of `words`. */
function readAlong(
  tape: Tape,
  layer: Layer,
  words: Matrix,
  sentences: Sequences,
  direction: 'forward' | 'backward',
): Matrix {
  const turned = ({ items, starts }: Sequences): Sequences => {
    const copy = { items: items.slice(), starts };
    if (direction === 'backward')
      for (let sentence = 0; sentence < sequenceCount(copy); sentence++) sequenceAt(copy, sentence).reverse();
    return copy;
  };
  const { paths, parents, symbols: rows, levels } = prefixTree(turned(sentences), () => 0);
  const cells = new Cells(tape, layer, rows.length);
  for (const [start, end] of levels) {
    cells.advance(start, parents.subarray(start, end), (input) =>
      tape.setRows(input, words, rows.subarray(start, end)),
    );
  }
  return tape.gather(cells.outputs, turned(paths).items);
}

class LstmStates implements Encoded {
  guideLoss = 0;
  private readonly tape: Tape;
  private readonly weights: LstmWeights;
  private readonly source: SourceVectors;
  private readonly guide: Guide | undefined;
  private readonly cells: Cells;
  /** By state: the vector that predicts the next word, and is also fed to the next step. */
  private readonly blends: Matrix;
  // By state: its source, and how many symbols it has read.
  private readonly sentences = new IntList();
  private readonly lengths = new IntList();
  /** For each state after the starts: the one before it, and the symbol between them. */
  private readonly steps = new PairIndex();

  constructor(tape: Tape, weights: LstmWeights, source: SourceVectors, room: number, guide?: Guide) {
    const count = source.starts.length - 1;
    this.tape = tape;
    this.weights = weights;
    this.source = source;
    this.guide = guide;
    this.cells = new Cells(tape, weights.layers.decoder, count + room);
    this.blends = tape.blank(count + room, source.values.columns);
    for (let sentence = 0; sentence < count; sentence++) {
      this.sentences.push(sentence);
      this.lengths.push(0);
    }
    this.advance(0, new Int32Array(count).fill(-1), new Int32Array(count).fill(BOUNDARY));
  }

  get room(): number {
    return this.blends.rows - this.sentences.length;
  }

  step(states: readonly number[], symbols: readonly number[]): number[] {
    const { steps, sentences, lengths } = this;
    const [first, known] = [sentences.length, steps.size];
    const reached = states.map((state, row) => first - known + steps.add(state, symbols[row]));
    if (steps.size - known > this.room) throw new RangeError('more states than `encode` made room for');
    const before = steps.firsts.subarray(known, steps.size);
    for (const state of before) {
      sentences.push(sentences.items[state]);
      lengths.push(lengths.items[state] + 1);
    }
    if (before.length > 0)
      this.tape.briefly(() => this.advance(first, before, steps.seconds.subarray(known, steps.size)));
    return reached;
  }

  predict(states: ArrayLike<number>, symbols: ArrayLike<number>): number[] {
    return this.tape.briefly(() => predict(this.tape, this.weights.output, this.blends, states, symbols));
  }

  release(): void {
    this.tape.clear();
  }

  /** Computes the newest states, from `first` on. */
  private advance(first: number, before: Int32Array, symbols: Int32Array): void {
    const { tape, weights, blends, guide } = this;
    const size = blends.columns;
    const output = this.cells.advance(first, before, (input) => {
      tape.setRows(input, tape.dropout(tape.gather(weights.output.words, symbols)));
      tape.addRows(input, blends, before);
    });

    const joined = tape.zeros(output.rows, size + size);
    tape.addRows(joined.sliceColumns(0, size), output);
    const sentences = this.sentences.view().subarray(first);
    const lengths = this.lengths.view().subarray(first);
    const wanted = guide && {
      weight: guide.weight,
      positions: sentences.map((sentence, row) => sequenceAt(guide.positions, sentence)[lengths[row]]),
    };
    const context = joined.sliceColumns(size, joined.columns);
    this.guideLoss += attend(tape, context, output, sentences, this.source, wanted);

    const blend = tape.dropout(tape.tanh(tape.affine(joined, weights.layers.blend)));
    tape.setRows(blends.sliceRows(first, first + output.rows), blend);
  }
}
