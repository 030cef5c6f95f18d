/** What every check is given, and what it gives back. */
import type { Inline } from '../text/frame/inline.ts';
import type { Syntax } from '../text/frame/syntax.ts';
import type { Range } from '../text/tokens/token.ts';

/** A fault, in plain words for a translator. Ranges count UTF-16 code units, as strings do. */
export interface Finding {
  message: string;
  sourceRange?: Range;
  targetRange?: Range;
}

/** Plain text, or a document's text with its codes. Ranges count in it as it is written, with each code's markup. */
export type Checked = string | Inline[];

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

/** A form of a message that changes with a count. */
export interface PluralForm {
  /** The source for several. Any form may follow it in place of its own source. */
  source: string;
  /** The form serves so few numbers that its words can say which: "one file". */
  mayOmitCount: boolean;
}

/** What a document says of one segment. */
export interface SegmentContext {
  syntax?: Syntax;
  plural?: PluralForm;
}

/** What is known of a pair besides its text. */
export interface CheckContext extends SegmentContext {
  /** Language codes. One that is not known is empty. */
  from: string;
  to: string;
}

export type Check = (sides: Sides, context: CheckContext) => Finding[];
