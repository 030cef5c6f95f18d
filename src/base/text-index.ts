import { hashText } from './hash.ts';
import { PairIndex } from './pair-index.ts';

/** Numbers distinct texts 0, 1, 2... by a 64-bit hash, and so holds none of them. */
export class TextIndex {
  private readonly hashes = new PairIndex();

  add(text: string): number {
    return this.hashes.add(hashText(text, 1), hashText(text, 2));
  }
}
