import type { IntList } from '../../base/lists.ts';
import type { AlignedPair } from './aligned-pair.ts';
import { MAX_TRAINING_LENGTH, spanPair } from './span-pair.ts';

/**
 * Appends the phrase pairs whose source side begins at `start`: span pairs that hold a link, and that no
 * link leaves. A tight pair has no unlinked word at an edge.
 */
export function appendPhrasePairs(
  pair: AlignedPair,
  start: number,
  maxLength: number,
  tight: boolean,
  out: IntList,
): void {
  const { source, target } = pair;
  if (tight && source.high[start] === 0) return;
  let low = MAX_TRAINING_LENGTH;
  let high = 0;
  for (let end = start + 1; end <= Math.min(source.length, start + maxLength); end++) {
    low = Math.min(low, source.low[end - 1]);
    high = Math.max(high, source.high[end - 1]);
    if (high - low > maxLength) return;
    if (high === 0 || (tight && source.high[end - 1] === 0)) continue;
    let closed = true;
    for (let at = low; at < high && closed; at++) closed = target.low[at] >= start && target.high[at] <= end;
    if (!closed) continue;
    for (let from = low; high - from <= maxLength; from--) {
      for (let to = high; to - from <= maxLength; to++) {
        out.push(spanPair(start, end, from, to));
        if (tight || to === target.length || target.high[to] !== 0) break;
      }
      if (tight || from === 0 || target.high[from - 1] !== 0) break;
    }
  }
}
