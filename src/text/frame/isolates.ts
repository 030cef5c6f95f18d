/** Unicode's isolates and embeddings keep a placeholder's value from disturbing the direction of the text round it. */
import { firstWhere } from '../../base/lists.ts';
import type { Range } from '../tokens/token.ts';

const [OPEN, CLOSE] = [String.raw`\u202a\u202b\u202d\u202e\u2066-\u2068`, String.raw`\u202c\u2069`];
const PAIR = new RegExp(`([${OPEN}]{1,9})[^${OPEN}${CLOSE}]{1,2000}([${CLOSE}]{1,9})`, 'g');
const MARK = new RegExp(`[${OPEN}${CLOSE}]`, 'g');
/** A word, a code that is not kept, or more than one plain space. */
const MORE_THAN_JOINER = /[\p{L}\ufffc]|\s\s|[^\S ]/u;

export const withoutIsolates = (text: string): string => text.replace(MARK, '');

/**
 * The pairs, with their contents, that hold some of `kept` and no words. One round words belongs to the
 * source's direction, and not to its translation. `kept` is in order.
 */
export function findIsolated(line: string, kept: readonly Range[]): Range[] {
  if (kept.length === 0) return [];
  return [...line.matchAll(PAIR)].flatMap(({ 0: pair, 1: opened, 2: closed, index }): Range[] => {
    const surplus = opened.length - closed.length;
    const [start, end] = [index + Math.max(0, surplus), index + pair.length + Math.min(0, surplus)];
    const held = kept.slice(...[start, end].map((at) => firstWhere(kept, ([from]) => from >= at)));
    const gaps = [...held, [end]].map(([from], nth) => line.slice(held[nth - 1]?.[1] ?? start, from));
    return held.length > 0 && !gaps.some((gap) => MORE_THAN_JOINER.test(gap)) ? [[start, end]] : [];
  });
}
