import { firstWhere } from '../../base/lists.ts';
import { UNSPACED } from '../characters.ts';
import type { LinkedWord } from '../frame/inline.ts';
import type { Range } from '../tokens/token.ts';

/** A line break with its indentation, and how far through the source it came, from 0 to 1. */
export interface Wrap {
  space: string;
  share: number;
}

/** A Japanese line should not start with a particle or an ending. */
export const MAY_START_LINE: RegExp = new RegExp(String.raw`^[${UNSPACED}--\p{sc=Hiragana}]`, 'v');

/** Breaks a translation about where its source was broken. Too short a one gets fewer lines, never empty ones. */
export function rewrap(
  text: string,
  words: LinkedWord[],
  wraps: Wrap[],
): { text: string; words: LinkedWord[]; move: (range: Range) => Range } {
  const gapBefore = (word: number): Range => [words[word - 1].range[1], words[word].range[0]];
  const candidates = [...words.keys()].slice(1).filter((word) => {
    const [start, end] = gapBefore(word);
    return start < end ? text.slice(start, end) === ' ' : MAY_START_LINE.test(text.slice(end, end + 2));
  });
  const breaks = new Map<number, string>();
  let next = 0;
  for (const { space, share } of wraps.slice(0, candidates.length)) {
    const miss = (candidate: number): number =>
      Math.abs(gapBefore(candidates[candidate])[0] - share * text.length);
    while (next + 1 < candidates.length && miss(next + 1) < miss(next)) next++;
    if (next < candidates.length) breaks.set(candidates[next++], space);
  }

  let wrapped = '';
  let from = 0;
  const moved = words.map((word, at): LinkedWord => {
    const [start, end] = word.range;
    wrapped += (breaks.get(at) ?? text.slice(from, start)) + text.slice(start, end);
    from = end;
    return { ...word, range: [wrapped.length - (end - start), wrapped.length] };
  });
  const shiftAt = (word: number): number => (word < 0 ? 0 : moved[word].range[0] - words[word].range[0]);
  const move = ([start, end]: Range): Range => [
    start + shiftAt(firstWhere(words, ({ range }) => range[0] > start) - 1),
    end + shiftAt(firstWhere(words, ({ range }) => range[0] >= Math.max(start + 1, end)) - 1),
  ];
  return { text: wrapped + text.slice(from), words: moved, move };
}
