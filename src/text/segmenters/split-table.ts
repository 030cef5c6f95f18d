import { IntColumn, type Ints, packInts } from '../../base/columns/ints.ts';
import { nest, pack, unnest } from '../../base/packed.ts';
import { SequenceList } from '../../base/sequences.ts';
import { FIRST_WORD, UNKNOWN, Vocabulary, type VocabularyFields } from '../vocabulary.ts';
import type { Piece } from './segmenter.ts';

/** A sequence for each word, in the order of their ids: a piece's id, then its end, for each piece. */
export interface SplitTableFields {
  items: Ints;
  starts: Ints;
  /** Nested vocabularies. */
  words: Uint8Array;
  pieces: Uint8Array;
}

/** Each word must come once. */
export function packSplits(splits: Iterable<[word: string, pieces: Piece[]]>): SplitTableFields {
  const [words, pieces] = [new Vocabulary(), new Vocabulary()];
  const list = new SequenceList();
  for (const [word, split] of splits) {
    words.add(word);
    list.add(split.flatMap(({ text, end }) => [pieces.add(text), end]));
  }
  const { items, starts } = list.view();
  return {
    items: packInts(items),
    starts: packInts(starts),
    words: nest(pack(words.packed())),
    pieces: nest(pack(pieces.packed())),
  };
}

/** How the words of the training corpus were split. */
export class SplitTable {
  private readonly items: IntColumn;
  private readonly starts: IntColumn;
  private readonly words: Vocabulary;
  private readonly pieces: Vocabulary;

  constructor(fields: SplitTableFields) {
    this.items = new IntColumn(fields.items);
    this.starts = new IntColumn(fields.starts);
    this.words = new Vocabulary(unnest<VocabularyFields>(fields.words));
    this.pieces = new Vocabulary(unnest<VocabularyFields>(fields.pieces));
  }

  hasPiece(text: string): boolean {
    return this.pieces.id(text) !== UNKNOWN;
  }

  find(word: string): Piece[] | undefined {
    const id = this.words.id(word);
    if (id === UNKNOWN) return undefined;
    const items = this.items.slice(this.starts.at(id - FIRST_WORD), this.starts.at(id - FIRST_WORD + 1));
    const split: Piece[] = [];
    for (let at = 0; at < items.length; at += 2) {
      split.push({ text: this.pieces.word(items[at]), start: split.at(-1)?.end ?? 0, end: items[at + 1] });
    }
    return split;
  }
}
