import { withRoom } from '../../base/lists.ts';
import { FIRST_WORD, Vocabulary, type VocabularyFields } from '../vocabulary.ts';

export interface CountsFields extends VocabularyFields {
  /** By id. */
  counts: Float64Array;
}

/** How often each string occurs. One made from stored fields is for look-up. */
export class Counts {
  readonly vocabulary: Vocabulary;
  /** By id; replaced as it grows. The count of `UNKNOWN` stays 0. */
  counts: Float64Array;

  constructor(fields?: CountsFields) {
    this.vocabulary = new Vocabulary(fields);
    this.counts = fields?.counts ?? new Float64Array(FIRST_WORD);
  }

  of(text: string): number {
    return this.counts[this.vocabulary.id(text)];
  }

  /** Returns the id. */
  add(text: string, count: number): number {
    const id = this.vocabulary.add(text);
    this.counts = withRoom(this.counts, id + 1);
    this.counts[id] += count;
    return id;
  }

  /** The strings that occur more than `least` times, in the order of their ids. */
  *entries(least = 0): Iterable<[text: string, count: number]> {
    for (let id = FIRST_WORD; id < this.vocabulary.size; id++) {
      if (this.counts[id] > least) yield [this.vocabulary.word(id), this.counts[id]];
    }
  }

  fields(): CountsFields {
    return { ...this.vocabulary.packed(), counts: this.counts.subarray(0, this.vocabulary.size) };
  }
}
