import { leaveOut, type Pairing, type SentencePair } from './pairing.ts';

/** A word in lower case after another, or a run of letters that have no case. A name has neither. */
const PROSE = /\p{L}\P{L}{0,9}\s\p{Ll}{2}|\p{Lo}{5}|\p{Lo}\s\p{Lo}/u;

const isCopy = ({ source, target }: SentencePair): boolean => source === target;

/**
 * A copy would teach that the source is its own translation. A name or a single word may well be, unless
 * the file shows that its translator left much undone. What has no letters teaches nothing.
 */
export function withoutCopies({ by, pairs, leftOut }: Pairing): Pairing {
  const worded = pairs.filter(({ source, target }) => /\p{L}/u.test(source) && target !== '');
  const copies = worded.filter(isCopy);
  const prose = copies.filter(({ source }) => PROSE.test(source));
  const isUnfinished = copies.length > worded.length / 3 || prose.length > 2 + worded.length / 50;
  const left = new Set(isUnfinished ? copies : prose);
  const passages = Array.from(left, ({ source, sourceLine }) => ({ text: source, line: sourceLine }));
  return {
    by,
    pairs: worded.filter((pair) => !left.has(pair)),
    leftOut: [...leftOut, ...leaveOut(passages, 'original', 'untranslated')],
  };
}
