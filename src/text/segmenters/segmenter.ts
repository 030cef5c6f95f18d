export interface Piece {
  /** The vocabulary entry, which may be spelt otherwise than that part of the word. */
  text: string;
  /** The UTF-16 range within the word. A word's ranges are not empty, and cover it in order. */
  start: number;
  end: number;
  /** Training never saw the word, and the cut is a guess. */
  isGuess?: boolean;
}

export interface Segmenter {
  /** It cuts by the look of a word, and knows no grammar. */
  isBlind?: boolean;
  /** Never empty. The result may be shared between calls, so do not change it. */
  split(word: string): Piece[];
}

export const whole = (word: string): Piece[] => [{ text: word, start: 0, end: word.length }];

// An affix has a space on the side where it attaches. No token holds one, so no token can pass for an affix.
export const asPrefix = (text: string): string => `${text} `;
export const asSuffix = (text: string): string => ` ${text}`;

export function affixOf(text: string): 'prefix' | 'suffix' | undefined {
  if (text.endsWith(' ')) return 'prefix';
  return text.startsWith(' ') ? 'suffix' : undefined;
}

/** A piece's text for people to read, with a plus sign where an affix attaches. */
export const showPiece = (text: string): string => text.replace(' ', '+');
