import { IntList } from '../base/lists.ts';
import { SequenceList, type Sequences } from '../base/sequences.ts';
import { EMPTY } from '../text/vocabulary.ts';
import { canAlign, Grid } from './grid.ts';
import { Lexicon, type LexiconFields } from './lexicon.ts';
import type { Shard } from './shard.ts';
import { ShardReader } from './shard-reader.ts';
import { type Symmetrization, Symmetrizer } from './symmetrize.ts';
import { type TransitionFields, TwoWayHmm } from './hmm/two-way-hmm.ts';

export interface AlignerFields extends LexiconFields, TransitionFields {
  /** The least probability of a link in the `posterior` symmetrisation. */
  threshold: number;
}

/** Applies a trained model. A word that it has not seen is placed by its neighbours. */
export class Aligner {
  readonly lexicon: Lexicon;
  private readonly hmm: TwoWayHmm;
  private readonly symmetrizer: Symmetrizer;
  private readonly grid = new Grid();

  constructor(fields: AlignerFields) {
    this.lexicon = new Lexicon(fields);
    this.hmm = new TwoWayHmm(fields);
    this.symmetrizer = new Symmetrizer(fields.threshold);
  }

  /** Sorted links; none if a side is empty or longer than `MAX_WORDS`. */
  align(source: Int32Array, target: Int32Array, symmetrization: Symmetrization): Int32Array {
    if (!canAlign(source.length, target.length)) return new Int32Array(0);
    const { grid, lexicon } = this;
    grid.resize(source.length, target.length);
    for (let row = 0; row <= source.length; row++) {
      const sourceWord = row === 0 ? EMPTY : source[row - 1];
      for (let column = 0; column <= target.length; column++) {
        const targetWord = column === 0 ? EMPTY : target[column - 1];
        grid.forward[column * (source.length + 1) + row] = lexicon.forward(sourceWord, targetWord);
        grid.reverse[row * (target.length + 1) + column] = lexicon.reverse(sourceWord, targetWord);
      }
    }
    this.hmm.infer(grid);
    const links = new IntList();
    this.symmetrizer.decide(grid, symmetrization, links);
    return links.view();
  }

  /** What `align` gives for each pair of the shard, under each symmetrisation. */
  alignShard(shard: Shard, symmetrizations: readonly Symmetrization[]): Sequences[] {
    const reader = new ShardReader(shard, this.lexicon.fields);
    const lists = symmetrizations.map(() => new SequenceList());
    while (reader.next()) {
      this.hmm.infer(reader.grid);
      for (let index = 0; index < lists.length; index++) {
        this.symmetrizer.decide(reader.grid, symmetrizations[index], lists[index].items);
        lists[index].close();
      }
    }
    return lists.map((list) => list.view());
  }
}
