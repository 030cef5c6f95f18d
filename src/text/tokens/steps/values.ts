import { findValues } from '../../frame/values.ts';
import type { Token } from '../token.ts';

/** Makes one token of each date, range, formula and the like. The tokens' ranges lie in `line`. */
export function joinValues(tokens: Token[], line: string): Token[] {
  const values = findValues(line);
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
