/** A half-open source span and target span of one sentence pair, a byte for each position. */

/** The most words that a side of a training pair can have. */
export const MAX_TRAINING_LENGTH = 250;

/** No real pair is empty. */
export const NO_SPAN = 0;

export function spanPair(
  sourceStart: number,
  sourceEnd: number,
  targetStart: number,
  targetEnd: number,
): number {
  return sourceStart | (sourceEnd << 8) | (targetStart << 16) | (targetEnd << 24);
}

export const sourceStartOf = (span: number): number => span & 255;
export const sourceEndOf = (span: number): number => (span >>> 8) & 255;
export const targetStartOf = (span: number): number => (span >>> 16) & 255;
export const targetEndOf = (span: number): number => span >>> 24;
