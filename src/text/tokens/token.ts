import { VALUE_WORDS, type ValueKind } from '../frame/values.ts';

/** Half-open, in UTF-16 code units. */
export type Range = [number, number];

export type LineStyle = 'capitals' | 'title';

export interface Token {
  /** Normalised. */
  text: string;
  /** The UTF-16 range in the original line. */
  start: number;
  end: number;
  /** What to write for the token, where that is not what its range holds: α for `.alpha.` */
  spelling?: string;
  /** It is read and written exactly as it stands. */
  verbatim?: boolean;
  /** It is a name that is spelt like an ordinary word. */
  isName?: boolean;
  /** It has capitals that its usual form lacks, in ordinary prose: `NONE`, read as `none`. */
  hasOwnCapitals?: boolean;
  /** How its sentence is set, if not as ordinary prose. */
  style?: LineStyle;
  /** For a piece of an unknown word that was cut by guesswork, that word's range. */
  guessedWord?: Range;
  /** It is a value of several parts, such as a date. */
  value?: ValueKind;
  /** It is an affix that has no stem to be joined to. */
  affix?: 'prefix' | 'suffix';
  /** It opens a quotation that starts with a capital. */
  precedesCapital?: boolean;
}

/** Each range of `keep` becomes one verbatim token. An empty one beside a space divides values. */
export type Tokenizer = (line: string, keep?: readonly Range[]) => Token[];

/** A word that is in no line. */
export const literal = (text: string, spelling = text): Token => ({ text, spelling, start: -1, end: -2 });

/** The word that a model knows a token by. */
export const wordOf = ({ text, value }: Token): string => (value ? VALUE_WORDS[value] : text);

/** What is compared with the words of stored pairs. Case does not count, but `Rossi` is not `rossi`. */
export const caselessOf = ({ text, isName }: Token): string => (isName ? text : text.toLowerCase());

export function surfaceOf({ start, end, spelling }: Token, line: string): string {
  return spelling ?? line.slice(start, end);
}
