/** A near match from the memory, laid against the lattice of a new input. */
export interface Precedent {
  /** How alike the two sources are, from 0 to 1. */
  likeness: number;
  /** The stored translation, as target ids. */
  words: number[];
  /** By word: the arcs that it translates, or null if it translates something that the input lacks. */
  links: (number[] | null)[];
  /** The path through the input that is most like the stored source. */
  path: number[];
  /** The stretches of the path that the words leave untranslated. */
  holes: Hole[];
}

export interface Hole {
  arcs: number[];
  /** Their translation may go before any one of these words, or at the end. */
  places: number[];
}
