import type { Span } from '../../text-format.ts';

/** An entry or a table of them, from its name to the end of its value. */
export interface Part extends Span {
  /** The same in a translation. */
  name: string;
  /** All of them. A part without any is taken whole. */
  parts?: Part[];
  /** Commas part it from its neighbours. */
  hasCommas?: boolean;
  /** Its name is its position. */
  isItem?: boolean;
  /** It has no value yet. */
  isEmpty?: boolean;
  /** A bilingual file's copy of the source, which is kept up to date. */
  isSource?: boolean;
  /** No translation needs it. */
  isUntranslatable?: boolean;
}
