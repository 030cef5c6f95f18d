/** Accelerators in pairs. No format says which texts are labels there, but the translation tells. */
import type { Range } from '../tokens/token.ts';
import { APPENDED, findAccelerator } from './accelerators.ts';

interface Texts {
  source: string;
  target: string;
}

/** What looks like an accelerator. */
export interface Key {
  marker: string;
  key: string;
  /** What a text loses with it: the marker, or all of ` (_S)`. */
  range: Range;
  /** The word that holds it, unless it is appended. */
  word?: string;
  /** What stands before an appended one. */
  gap?: string;
}

/** How a corpus marks keys. With a `gap` it appends them, as in `सहेजें (_S)`. */
export type KeyStyle = Pick<Key, 'gap'>;

const LONGEST_LABEL = 200;
const MARKED =
  /(?<![\p{L}\p{M}\p{N}_&~])[\p{L}\p{M}\p{N}]*(?:_|&(?!\w+;)|~(?!\d))[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?![\p{L}\p{M}\p{N}_&~])/gu;
/** Not `R&D`, `LC_ALL` or `Drag&Drop`. */
const MARKS_ONE_WORD = /^[_&~]|^.[^\p{Lu}]*$/u;

/** The only thing in a short text that could be an accelerator. */
export function findKey(text: string): Key | undefined {
  if (text.length > LONGEST_LABEL || !/[_&~]/.test(text)) return undefined;
  for (const { 0: whole, 1: marker, 2: key, index } of text.matchAll(APPENDED))
    return { marker, key, range: [index, index + whole.length], gap: whole.startsWith(' ') ? ' ' : '' };
  const found = [...text.matchAll(MARKED)];
  if (found.length !== 1) return undefined;
  const [{ 0: word, index }] = found;
  const at = index + word.search(/[_&~]/);
  return { marker: text[at], key: [...text.slice(at + 1, at + 3)][0], range: [at, at + 1], word };
}

export const withoutKey = (text: string, key: Key | undefined): string =>
  key ? text.slice(0, key.range[0]) + text.slice(key.range[1]) : text;

/** From a range of a text without its key to the same in the text. */
export function pastKey(key: Key | undefined): (range: Range) => Range {
  const [cut, cutEnd] = key?.range ?? [0, 0];
  return ([start, end]) => {
    const from = start >= cut ? start + cutEnd - cut : start;
    return [from, Math.max(from, end > cut ? end + cutEnd - cut : end)];
  };
}

export const marksOneWord = ({ word }: Key): boolean => !word || MARKS_ONE_WORD.test(word);

/** None if the source has none. An identifier is told from a marked word by being copied. */
export function keysOfPair({ source, target }: Texts): { source?: Key; target?: Key } {
  const key = findKey(source);
  if (!key || !marksOneWord(key)) return {};
  if (key.word && target.includes(key.word) && !findAccelerator([source], () => false)) return {};
  const other = findKey(target);
  return { source: key, target: other?.marker === key.marker ? other : undefined };
}

export function withoutKeys<T extends Texts>(pair: T): T {
  const keys = keysOfPair(pair);
  if (!keys.source) return pair;
  return {
    ...pair,
    source: withoutKey(pair.source, keys.source),
    target: withoutKey(pair.target, keys.target),
  };
}

/** Nothing for a corpus that marks no keys. */
export function learnKeyStyle(pairs: readonly Texts[]): KeyStyle | undefined {
  const keys = pairs.flatMap((pair) => keysOfPair(pair).target ?? []);
  const count = (gap: string | undefined): number => keys.filter((key) => key.gap === gap).length;
  if (keys.length === 0) return undefined;
  if (2 * count(undefined) >= keys.length) return {};
  return { gap: count(' ') > count('') ? ' ' : '' };
}
