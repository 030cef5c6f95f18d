/** What pairing a file with its translation gives. It is plain data. */
import type { PairLabel } from '../../memory/pairs.ts';

/** A text, and the line on which its segment starts. In a zipped file that is the segment's number. */
export interface Passage {
  text: string;
  line: number;
}

export interface SentencePair extends Pick<PairLabel, 'count' | 'laidOut'> {
  source: string;
  target: string;
  sourceLine: number;
  targetLine: number;
  /** Over a half, and 1 where keys, verses or times made the pair. */
  confidence: number;
}

export interface LeftOut extends Passage {
  side: 'original' | 'translation';
  /**
   * - `unmatched`: the other file lacks it.
   * - `doubtful`: no partner is more likely right than wrong.
   * - `untranslated`: the translation only repeats it.
   * - `fuzzy`: the file marks its translation as unfinished.
   * - `unreviewed`: its translation is a machine's, which no person has changed or accepted.
   */
  reason: 'unmatched' | 'doubtful' | 'untranslated' | 'fuzzy' | 'unreviewed';
}

export interface Pairing {
  by: 'sentence' | 'key' | 'verse' | 'time';
  pairs: SentencePair[];
  leftOut: LeftOut[];
}

export const SIDES = ['original', 'translation'] as const;

export const pairOf = (source: Passage, target: Passage, confidence = 1): SentencePair => ({
  source: source.text,
  target: target.text,
  sourceLine: source.line,
  targetLine: target.line,
  confidence,
});

export const leaveOut = (
  passages: readonly Passage[],
  side: LeftOut['side'],
  reason: LeftOut['reason'],
): LeftOut[] => passages.map(({ text, line }) => ({ side, line, reason, text }));

export const joinPassages = (passages: readonly Passage[]): Passage => ({
  text: passages.map(({ text }) => text).join(' '),
  line: passages[0].line,
});
