import { findValues } from '../../frame/values.ts';
import type { Range, Token } from '../token.ts';

/** A space at an empty range of `keep` lies between two values: `<b>12</b> 345`. */
function partAt(line: string, keep: readonly Range[]): string {
  const edges = new Set(keep.flatMap(([start, end]) => (start === end ? start : [])));
  return edges.size === 0
    ? line
    : line.replace(/ /g, (space, at: number) => (edges.has(at) || edges.has(at + 1) ? '\n' : space));
}

/** Makes one token of each date, range, formula and the like. The tokens' ranges lie in `line`. */
export function joinValues(tokens: Token[], line: string, keep: readonly Range[] = []): Token[] {
  const values = findValues(partAt(line, keep));
  if (values.length === 0) return tokens;
  const joined: Token[] = [];
  let next = 0;
  for (const { range, kind } of values) {
    const [start, end] = range;
    while (tokens[next]?.end <= start) joined.push(tokens[next++]);
    let last = next;
    while (tokens[last]?.end < end && !tokens[last].verbatim) last++;
    // A minus sign belongs to the first number.
    const isWhole =
      start - tokens[next]?.start <= Number(/^[-−]/.test(tokens[next]?.text)) && tokens[last]?.end === end;
    if (!isWhole || tokens[last].verbatim) continue;
    const from = tokens[next].start;
    joined.push({ text: line.slice(from, end).normalize('NFKC'), start: from, end, value: kind });
    next = last + 1;
  }
  return joined.concat(tokens.slice(next));
}
