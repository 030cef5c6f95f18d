import type { Ending } from '../text/tokens/endings.ts';

/** A mark that may be put after a word. */
export interface Mark {
  id: number;
  ending?: Ending;
  /** The id of the ¿ or ¡ that then opens the sentence. */
  opener?: number;
}

/** From the plain target side to the rich one, which has case, marks and number words. */
export interface RestoreMapFields {
  /** Sequences: for each plain id, the rich ids that it stands for, the most frequent first. */
  variants: Int32Array;
  variantStarts: Int32Array;
  /** The most frequent first. */
  marks: Mark[];
  /** The language model's word before a question. It lies past the rich vocabulary. */
  question: number;
  /** The log probability that another sentence follows one in the same line. */
  continuation: number;
  /** Whether a line may end without a mark. */
  endsBare: boolean;
}
