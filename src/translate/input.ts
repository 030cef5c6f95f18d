import { Lattice } from '../lattice/lattice.ts';
import { breakStrength } from '../text/breaks.ts';
import type { Token } from '../text/token.ts';
import { UNKNOWN, type Vocabulary } from '../text/vocabulary.ts';

/** The most tokens searched at once. */
export const LONGEST_PIECE = 100;

/** Far past any vocabulary. */
const FIRST_FOREIGN_ID = 2 ** 29;

/** Target ids for the words of one input, with ids of their own for those that the target side lacks. */
export class TargetIds {
  private readonly vocabulary: Vocabulary;
  private readonly foreign = new Map<string, number>();

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  of(word: string): number {
    const known = this.vocabulary.id(word);
    if (known !== UNKNOWN) return known;
    if (!this.foreign.has(word)) this.foreign.set(word, FIRST_FOREIGN_ID + this.foreign.size);
    return this.foreign.get(word) as number;
  }
}

export function sentenceLattice(tokens: readonly Token[], source: Vocabulary, targetIds: TargetIds): Lattice {
  return Lattice.chain(tokens.map(({ text }) => ({ word: source.id(text), copy: targetIds.of(text) })));
}

/** Cuts a line into sentences, and a sentence that is too long at the last clause that fits. */
export function splitIntoPieces(tokens: readonly Token[]): Token[][] {
  const pieces: Token[][] = [];
  let start = 0;
  let clauseEnd = 0;
  for (let end = 1; end <= tokens.length; end++) {
    const strength = end === tokens.length ? 2 : breakStrength(tokens, end - 1);
    if (strength > 0) clauseEnd = end;
    if (strength < 2 && end - start < LONGEST_PIECE) continue;
    const cut = clauseEnd - start > LONGEST_PIECE / 4 ? clauseEnd : end;
    pieces.push(tokens.slice(start, cut));
    start = cut;
  }
  return pieces;
}
