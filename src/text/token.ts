export interface Token {
  /** Normalised. */
  text: string;
  /** The UTF-16 range in the original line. */
  start: number;
  end: number;
}

export type Tokenizer = (line: string) => Token[];
