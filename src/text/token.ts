export interface Token {
  /** Normalised. */
  text: string;
  /** The UTF-16 range in the original line. */
  start: number;
  end: number;
  /** What to write for the token, where that is not what its range holds: α for `.alpha.` */
  spelling?: string;
}

export type Tokenizer = (line: string) => Token[];

export function surfaceOf({ start, end, spelling }: Token, line: string): string {
  return spelling ?? line.slice(start, end);
}
