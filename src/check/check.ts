/** What every check is given, and what it gives back. */
import type { Directive } from '../text/frame/directives.ts';
import type { Code, Inline } from '../text/frame/inline.ts';
import type { Notation } from '../text/frame/notation.ts';
import type { Syntax } from '../text/frame/syntax.ts';
import type { Range } from '../text/tokens/token.ts';
import type { MeaningReader } from './meaning/meaning-reader.ts';
import type { TermList } from './terms/term-list.ts';

/** A fault, in plain words for a translator. Ranges count UTF-16 code units, as strings do. */
export interface Finding {
  message: string;
  sourceRange?: Range;
  targetRange?: Range;
}

/** Plain text, or a document's text with its codes. Ranges count in it as it is written, with each code's markup. */
export type Checked = string | Inline[];

/** A stretch of a side that is not prose. */
export interface Piece {
  /**
   * - `code`: a document's own, such as an element of XLIFF.
   * - `choice`: the syntax of an ICU message.
   * - `directive`, `tag`, `entity`: known by its look.
   * - `literal`: an address, a path, an option or an identifier.
   */
  kind: 'code' | 'choice' | 'directive' | 'tag' | 'entity' | 'literal';
  text: string;
  range: Range;
  code?: Code;
}

/** A source or its translation. Ranges hold in all three of its texts. */
export interface Side {
  text: string;
  /** With spaces in place of directives, tags and the marker of a shortcut. */
  bare: string;
  /** With spaces in place of literals too. */
  prose: string;
  /** In order. */
  pieces: Piece[];
  /** Those of the formats that the segment's syntax names. */
  directives: Directive[];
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
  /** A number that the form serves: its `sampleCount`. */
  count?: number;
}

/** What a document says of one segment. */
export interface SegmentContext {
  syntax?: Syntax;
  plural?: PluralForm;
  /** The model that checks the translation also made it. */
  byModel?: boolean;
}

/** What is known of a pair besides its text. */
export interface CheckContext extends SegmentContext {
  /** Language codes. One that is not known is empty. */
  from: string;
  to: string;
  /** In place of the languages' standard ones. */
  notation?: { source?: Notation; target?: Notation };
  terms?: TermList;
  /** What translators do with a word of the source. It is `rare` if much text has been seen, and does not tell. */
  usageOf?: (word: string) => 'kept' | 'translated' | 'rare' | undefined;
  /** A model's, for the checks of meaning. */
  reader?: MeaningReader;
  /** Another translation of the same source in the same file. */
  rival?: { text: string; line: number; place?: string };
}

export type Check = (sides: Sides, context: CheckContext) => Finding[];
