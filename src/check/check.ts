/** What every check is given, and what it gives back. */
import type { Syntax } from '../text/frame/syntax.ts';
import type { Range } from '../text/tokens/token.ts';

/** A fault, in plain words for a translator. Ranges count UTF-16 code units, as strings do. */
export interface Finding {
  message: string;
  sourceRange?: Range;
  targetRange?: Range;
}

/** A source or its translation. */
export interface Side {
  text: string;
  /** The text with spaces where its placeholders, tags and addresses were, so that ranges hold in both. */
  prose: string;
  /** Where they were, in order and apart. */
  placeholders: Range[];
}

export interface Sides {
  source: Side;
  target: Side;
}

/** What is known of a pair besides its text. */
export interface CheckContext {
  /** Language codes. One that is not known is empty. */
  from: string;
  to: string;
  syntax?: Syntax;
}

export type Check = (sides: Sides, context: CheckContext) => Finding[];
