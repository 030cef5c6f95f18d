import { IntList } from '../../base/lists.ts';
import type { AlignerFields } from '../aligner.ts';
import { type Counts, pruneCounts } from '../training/counts.ts';
import { MAX_WORDS } from '../grid.ts';
import { BUCKETS } from '../hmm/jumps.ts';
import { type LexiconFields, lowerBound } from '../lexicon.ts';
import type { Shard } from '../shard.ts';
import { ShardReader } from '../shard-reader.ts';
import { TwoWayHmm } from '../hmm/two-way-hmm.ts';
import { Alignment, canGenerate } from './alignment.ts';
import { Climber } from './climber.ts';
import { countStructure, emptyCounts, type Structure, type StructureCounts } from './structure.ts';

/** Forward, source words give target words; in reverse, target words give source words. */
export type Direction = 'forward' | 'reverse';
export type BothWays<T> = Record<Direction, T>;

const DIRECTIONS = ['forward', 'reverse'] as const;

/** One direction's view of the pair at which a reader stands. */
class DirectedPair {
  positions = 0;
  words = 0;
  values = new Float32Array(0);
  /** By position: its word's id, and that word's index in the vocabulary of `counts`. */
  readonly ids = new Int32Array(MAX_WORDS + 1);
  private readonly rows = new Int32Array(MAX_WORDS + 1);
  readonly alignment = new Alignment();
  readonly counts: StructureCounts;
  private readonly shard: Shard;
  private readonly forward: boolean;
  /** The shard's cell for a position and a word is `firstCell + position * positionStep + word * wordStep`. */
  private firstCell = 0;
  private positionStep = 0;
  private wordStep = 0;

  constructor(shard: Shard, direction: Direction) {
    this.shard = shard;
    this.forward = direction === 'forward';
    // The null word's row comes first, and lists every target word.
    this.counts = emptyCounts(this.forward ? shard.sources : shard.targets.subarray(0, shard.starts[1]));
  }

  /** False if Model 3 cannot give the pair in this direction. */
  load({ grid, firstCell }: ShardReader): boolean {
    const { forward, rows, ids } = this;
    const { cells, starts } = this.shard;
    this.positions = forward ? grid.sourceLength : grid.targetLength;
    this.words = forward ? grid.targetLength : grid.sourceLength;
    if (!canGenerate(this.positions, this.words)) return false;
    this.values = forward ? grid.forward : grid.reverse;
    this.firstCell = firstCell;
    this.positionStep = forward ? grid.targetLength + 1 : 1;
    this.wordStep = forward ? 1 : grid.targetLength + 1;
    for (let position = 1; position <= this.positions; position++) {
      const withNull = cells[firstCell + position * this.positionStep];
      rows[position] = forward ? lowerBound(starts, withNull, 0, starts.length) : withNull;
      ids[position] = this.counts.vocabulary[rows[position]];
    }
    return true;
  }

  /** `values` must by now hold link probabilities, here and in `countLinks`. */
  countStructure(): void {
    countStructure(this.alignment, this.values, this.rows, this.counts);
  }

  countLinks(links: Counts['links']): void {
    const { positions, words, values, positionStep } = this;
    const { cells } = this.shard;
    const side = this.forward ? 0 : 1;
    for (let word = 1; word <= words; word++) {
      const first = this.firstCell + word * this.wordStep;
      for (let position = 0; position <= positions; position++) {
        links[2 * cells[first + position * positionStep] + side] += values[word * (positions + 1) + position];
      }
    }
  }
}

/** The HMM's alignments, where every climb starts, and the counts for Model 3's first structure. */
export function seedShard(
  shard: Shard,
  aligner: AlignerFields,
): BothWays<StructureCounts> & { seeds: BothWays<Int32Array> } {
  const reader = new ShardReader(shard, aligner);
  const hmm = new TwoWayHmm(aligner);
  const pairs = DIRECTIONS.map((direction) => new DirectedPair(shard, direction));
  const seeds = DIRECTIONS.map(() => new IntList());
  while (reader.next()) {
    hmm.infer(reader.grid);
    for (let side = 0; side < pairs.length; side++) {
      const pair = pairs[side];
      if (!pair.load(reader)) continue;
      pair.alignment.follow(pair.positions, pair.words, pair.values);
      pair.countStructure();
      seeds[side].append(pair.alignment.choices, 1, pair.words + 1);
    }
  }
  return {
    forward: pairs[0].counts,
    reverse: pairs[1].counts,
    seeds: { forward: seeds[0].view(), reverse: seeds[1].view() },
  };
}

/** The counts over the neighbourhood of the best alignment found from each seed. */
export function expectShard(
  shard: Shard,
  seeds: BothWays<Int32Array>,
  lexicon: LexiconFields,
  structures: BothWays<Structure>,
): BothWays<StructureCounts> & { counts: Counts } {
  const { sources, starts, targets } = shard;
  const reader = new ShardReader(shard, lexicon);
  const links = new Float32Array(2 * targets.length);
  const sides = DIRECTIONS.map((direction) => {
    const pair = new DirectedPair(shard, direction);
    return {
      pair,
      climber: new Climber(structures[direction], pair.alignment),
      seeds: seeds[direction],
      at: 0,
    };
  });
  while (reader.next()) {
    for (const side of sides) {
      const { pair, climber } = side;
      if (!pair.load(reader)) continue;
      pair.alignment.load(pair.positions, pair.words, side.seeds, side.at);
      side.at += pair.words;
      climber.prepare(pair.values, pair.ids);
      climber.climb();
      climber.expect(pair.values);
      pair.countStructure();
      pair.countLinks(links);
    }
  }
  const noJumps = new Float64Array(BUCKETS);
  return {
    forward: sides[0].pair.counts,
    reverse: sides[1].pair.counts,
    counts: pruneCounts({ sources, starts, targets, links, forwardJumps: noJumps, reverseJumps: noJumps }),
  };
}
