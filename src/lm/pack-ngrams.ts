/** Lays a trie of n-grams out as layout.ts describes. */
import { type Codebook, makeCodebook } from '../base/columns/floats.ts';
import { UserError } from '../base/errors.ts';
import { floatsOf } from '../base/lists.ts';
import {
  CHILD_FOLLOWS,
  EXTENDS_LEFT,
  LEVEL_MASK,
  LEVEL_SHIFT,
  NARROW,
  type NodeLayout,
  type NgramModelFields,
  NO_WORD,
  NOT_A_STATE,
  PROBABILITY,
  ROOT,
  SHAPE_MASK,
  SHAPE_SHIFT,
  slotFraction,
  TABLE_BACKOFF,
  UNIGRAMS,
  WIDE,
} from './layout.ts';
import { LOG_ZERO, type NgramTrie } from './ngram-trie.ts';
import { chooseShapes, type Shapes, SUFFIX_OF_STATE } from './shapes.ts';

const MAX_WORDS = 16_000_000;
const MAX_CELLS = 2 ** 31 - 1;

class Packer {
  readonly cells: Int32Array;
  private readonly floats: Float32Array;
  private readonly trie: NgramTrie;
  private readonly shapes: Shapes;
  private readonly nodes: NodeLayout;
  private readonly book: Codebook | undefined;
  private firstFree: number;
  /** For each n-gram one level down, its longest suffix that is a state: perhaps itself. */
  private lowerStates: Int32Array = Int32Array.of(ROOT);

  constructor(trie: NgramTrie, shapes: Shapes, unigramSlots: number, book?: Codebook) {
    this.book = book;
    this.nodes = book ? NARROW : WIDE;
    this.trie = trie;
    this.shapes = shapes;
    this.firstFree = UNIGRAMS + this.nodes.slotCells * unigramSlots;
    let size = this.firstFree;
    for (let level = 0; level + 1 < trie.length; level++) {
      for (let ngram = 0; ngram < trie[level].words.length; ngram++) size += this.cellsBelow(level, ngram);
    }
    if (size > MAX_CELLS) {
      throw new UserError('the language model would be larger than 8 GiB. Use a lower order or less text');
    }
    this.cells = new Int32Array(size);
    this.floats = floatsOf(this.cells);
    this.emptySlots(UNIGRAMS, unigramSlots);
  }

  /** Call with each level in turn. */
  writeLevel(level: number): void {
    const { words, suffixes } = this.trie[level];
    if (level === 0)
      words.forEach((word, ngram) => this.writeNode(0, ngram, UNIGRAMS + this.nodes.slotCells * word, 0));
    else this.writeChildren(level);
    this.lowerStates = suffixes;
  }

  private writeChildren(level: number): void {
    for (let parent = 0; parent < this.lowerStates.length; parent++) {
      const shape = this.shape(level - 1, parent);
      if (this.isLone(shape)) this.writeOnlyChild(level, parent);
      else if (shape !== NOT_A_STATE) this.writeTable(level, parent, this.shapes.shapeSlots[shape]);
    }
  }

  private shape(level: number, ngram: number): number {
    return this.shapes.tags[level][ngram] & SHAPE_MASK;
  }

  private isLone(shape: number): boolean {
    return shape !== NOT_A_STATE && shape < this.shapes.shapeBackoffs.length;
  }

  /** The room that the n-gram's children take. */
  private cellsBelow(level: number, ngram: number): number {
    const shape = this.shape(level, ngram);
    if (shape === NOT_A_STATE) return 0;
    if (!this.isLone(shape)) return this.nodes.slotCells * this.shapes.shapeSlots[shape] - TABLE_BACKOFF;
    const childShape = this.shape(level + 1, this.trie[level + 1].starts[ngram]);
    return childShape === NOT_A_STATE || this.isLone(childShape) ? this.nodes.children : this.nodes.slotCells;
  }

  private writeOnlyChild(level: number, parent: number): void {
    const { cells, trie } = this;
    const state = this.lowerStates[parent];
    let node = state + this.nodes.children;
    if ((cells[state] & CHILD_FOLLOWS) === 0) {
      node = cells[state + this.nodes.children] = this.firstFree;
      // The whole chain of only children that starts here lies together.
      for (let at = level - 1, ngram = parent; this.isLone(this.shape(at, ngram)); at++) {
        this.firstFree += this.cellsBelow(at, ngram);
        ngram = trie[at + 1].starts[ngram];
      }
    }
    const child = trie[level].starts[parent];
    this.writeNode(level, child, node, this.isLone(this.shape(level, child)) ? CHILD_FOLLOWS : 0);
  }

  private writeTable(level: number, parent: number, slots: number): void {
    const { cells, trie } = this;
    const { words, starts } = trie[level];
    const table = this.firstFree - TABLE_BACKOFF;
    this.firstFree = table + this.nodes.slotCells * slots;
    cells[this.lowerStates[parent] + this.nodes.children] = table;
    this.floats[table + TABLE_BACKOFF] = trie[level - 1].backoffs[parent];
    this.emptySlots(table, slots);
    for (let child = starts[parent]; child < starts[parent + 1]; child++) {
      let index = (slotFraction(words[child]) * slots) | 0;
      while (cells[table + this.nodes.slotCells * index] !== NO_WORD) if (++index === slots) index = 0;
      this.writeNode(level, child, table + this.nodes.slotCells * index, 0);
    }
  }

  private emptySlots(table: number, slots: number): void {
    for (let index = 0; index < slots; index++) this.cells[table + this.nodes.slotCells * index] = NO_WORD;
  }

  private writeNode(level: number, ngram: number, node: number, headFlags: number): void {
    const { words, suffixes, logProbabilities } = this.trie[level];
    const tag = this.shapes.tags[level][ngram];
    const link = this.lowerStates[suffixes[ngram]];
    this.cells[node] = words[ngram] | ((tag & SHAPE_MASK) << SHAPE_SHIFT) | headFlags;
    if (this.book) this.cells[node] |= this.book.codeOf(logProbabilities[ngram]) << LEVEL_SHIFT;
    else this.floats[node + PROBABILITY] = logProbabilities[ngram];
    this.cells[node + this.nodes.link] = tag & SUFFIX_OF_STATE ? link | EXTENDS_LEFT : link;
    // The suffix has served its purpose, and its place saves an array as long as the level.
    suffixes[ngram] = tag === NOT_A_STATE ? link : node;
  }
}

/** The logarithm of zero has the last level to itself, since it lies so far from the rest. */
function codebookOf(trie: NgramTrie): Codebook {
  const isZero = (value: number): boolean => value <= Math.fround(LOG_ZERO);
  const [unigrams, ...longer] = trie.map(({ logProbabilities }) => logProbabilities);
  const book = makeCodebook([unigrams.filter((value) => !isZero(value)), ...longer], LEVEL_MASK);
  const levels = new Float32Array(LEVEL_MASK + 1).fill(LOG_ZERO);
  levels.set(book.levels);
  return { levels, codeOf: (value) => (isZero(value) ? LEVEL_MASK : book.codeOf(value)) };
}

/** Uses the trie up. One that is `rounded` is narrow, if its word ids leave room. */
export function packNgrams(trie: NgramTrie, rounded = false): NgramModelFields {
  const counts = trie.map(({ words }) => words.length);
  const unigramSlots = trie[0].words[counts[0] - 1] + 1;
  if (unigramSlots > MAX_WORDS) {
    throw new UserError(`a language model holds at most ${MAX_WORDS / 1e6} million different words`);
  }
  const shapes = chooseShapes(trie);
  const book = rounded && unigramSlots <= NARROW.wordMask ? codebookOf(trie) : undefined;
  const packer = new Packer(trie, shapes, unigramSlots, book);
  for (let level = 0; level < trie.length; level++) packer.writeLevel(level);
  const { shapeSlots, shapeBackoffs } = shapes;
  return {
    counts,
    unigramSlots,
    cells: packer.cells,
    shapeSlots,
    shapeBackoffs,
    ...(book && { probabilities: book.levels }),
  };
}
