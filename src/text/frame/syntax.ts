import type { Accelerator } from './accelerators.ts';
import type { FormatName } from './grammars.ts';
import type { Layout } from './layout.ts';

/** What a format says of the text in a segment. It is plain data, so it can go to another thread or be stored. */
export interface Syntax {
  /** The default is `message`. */
  layout?: Layout;
  /** The text is a format string of each of these kinds. `findDirectives` reads it. */
  formats?: FormatName[];
  accelerator?: Accelerator;
  /** The number to translate a plural form with, and by category those for the plurals of ICU. */
  count?: number;
  counts?: Record<string, number>;
}
