import type { Range } from '../../text/tokens/token.ts';
import type { Meaning } from './meaning.ts';
import type { BySide, SenseWord } from './words.ts';

export interface PlacedWord {
  sense: SenseWord;
  range: Range;
  /** The model has no translation of it, and does this in place of one. */
  fallback?: 'guess' | 'copy';
}

/** What the checks need of a model. */
export interface MeaningReader {
  meaning: Meaning;
  /** A term or a taught phrase that the target uses is blank on both sides, since the corpus cannot judge it. */
  read(source: string, target: string): BySide<PlacedWord[]>;
  /** The target's words that the corpus has only the stems and affixes of. */
  findBuilt(target: string): Range[];
  /** Whether this is the translation that a person gave the model. */
  isStored(source: string, target: string): boolean;
}
