/** Placeholders, and whatever else a caller wants kept, are each one token that no text step changes. */
import { findIsolated, withoutIsolates } from './isolates.ts';
import { findPlaceholders, mayHoldPlaceholder } from './placeholders.ts';
import type { Range, Token, Tokenizer } from '../tokens/token.ts';

/** The steps see an object character, padded with word joiners, which normalising removes. */
const standIn = (length: number): string => '\ufffc'.padEnd(length, '\u2060');

/** In tokenised corpora these are escaped punctuation. */
export const withoutEntities = (word: string): string => word.replace(/&#?\w+;/g, '');

/** Whether a token of a corpus is a placeholder, or in tokenised text holds one. */
export function holdsPlaceholder(word: string): boolean {
  return mayHoldPlaceholder(word) && findPlaceholders(withoutEntities(word)).length > 0;
}

/** In order. Ranges that overlap become one. */
function merge(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else if (start < end) merged.push([start, end]);
  }
  return merged;
}

function mask(line: string, ranges: readonly Range[]): string {
  const parts = ranges.map(
    ([start, end], at) => line.slice(ranges[at - 1]?.[1], start) + standIn(end - start),
  );
  return parts.join('') + line.slice(ranges.at(-1)?.[1]);
}

/** Puts a token in each range's place. What a token holds outside the ranges stays. */
function overlay(tokens: readonly Token[], ranges: readonly Range[], line: string): Token[] {
  const cut = (start: number, end: number): Token => ({ text: line.slice(start, end), start, end });
  const all = ranges.map((range): Token => {
    const token = cut(...range);
    // Isolates are written with their placeholder, but make no other word of it.
    return { ...token, text: withoutIsolates(token.text) || token.text, verbatim: true };
  });
  let next = 0;
  for (const token of tokens) {
    while (next < ranges.length && ranges[next][1] <= token.start) next++;
    let { start } = token;
    for (let at = next; at < ranges.length && ranges[at][0] < token.end; start = ranges[at++][1]) {
      if (start < ranges[at][0]) all.push(cut(start, ranges[at][0]));
    }
    if (start < token.end) all.push(start === token.start ? token : cut(start, token.end));
  }
  return all.sort((a, b) => a.start - b.start);
}

export function withVerbatim(
  tokenize: (line: string) => Token[],
  find: (line: string) => Range[],
  findMore: (line: string, found: readonly Range[]) => Range[] = () => [],
): Tokenizer {
  return (line, keep = []) => {
    const given = merge([...keep]);
    const masked = mask(line, given);
    const found = merge([...given, ...find(masked)]);
    const isFree = (range: Range): boolean => masked.slice(...range) === line.slice(...range);
    const kept = merge([...found, ...findMore(line, found).filter(isFree)]);
    const ranges = merge([...kept, ...findIsolated(line, kept)]);
    return ranges.length === 0 ? tokenize(line) : overlay(tokenize(mask(line, ranges)), ranges, line);
  };
}
