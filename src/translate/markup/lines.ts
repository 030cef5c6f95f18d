/** Cuts text of any layout into lines, which is all that a translator takes. */
import { firstWhere } from '../../base/lists.ts';
import { NO_SPACE_BETWEEN, SPACED_LETTER } from '../../text/characters.ts';
import type { Range } from '../../text/tokens/token.ts';
import { BULLET, type Layout, LAYOUTS } from '../../text/frame/layout.ts';
import type { Wrap } from '../../text/writing/rewrap.ts';

export interface Passage {
  text: string;
  /** The ends of the stretches that must be kept, by their starts. */
  keep: Map<number, number>;
  /** In order. */
  walls: Range[];
  /** What each pair of tags encloses, in the order of their starts. */
  pairs: Range[];
}

export interface Line {
  range: Range;
  text: string;
  /** The offset in the passage of each code unit. */
  origins: number[];
  keep: Range[];
  zones: Range[];
  wraps: Wrap[];
}

/** The white space inside lines that is more than one space, by its offset. */
type Spaces = Map<number, { space: string; wraps: boolean }>;

const SPACE = /[ \t-\r\x85\u2028\u2029]+/g;
/** How much of the lines around a space a layout sees. */
const CONTEXT = 120;

/** What the pairs that start in a line enclose of it, unless that is all of it, or cuts a word or what is kept. */
function zonesOf({ range: [start, end], text, origins, keep }: Line, pairs: Range[]): Range[] {
  const isEdge = (at: number): boolean =>
    !(SPACED_LETTER.test(text.charAt(at - 1)) && SPACED_LETTER.test(text.charAt(at))) &&
    !(keep[firstWhere(keep, ([, to]) => to > at)]?.[0] < at);
  const own = pairs.slice(...[start, end].map((offset) => firstWhere(pairs, ([from]) => from >= offset)));
  const zones = own.flatMap((pair): Range[] => {
    let [from, to] = pair.map((offset) => firstWhere(origins, (origin) => origin >= offset));
    if (text[from] === ' ') from++;
    if (text[to - 1] === ' ') to--;
    return from < to && to - from < text.length && isEdge(from) && isEdge(to) ? [[from, to]] : [];
  });
  return zones.filter((zone, at) => String(zone) !== String(zones[at - 1]));
}

function lineAt({ text, keep, pairs }: Passage, spaces: Spaces, [start, end]: Range): Line | undefined {
  const line: Line = { range: [start, end], text: '', origins: [], keep: [], zones: [], wraps: [] };
  let free = '';
  for (let at = start, next; at < end; at = next) {
    const { space, wraps } = spaces.get(at) ?? {};
    next = keep.get(at) ?? at + (space?.length ?? 1);
    let piece = text.slice(at, next);
    if (space) {
      const inWord = space.includes('\n') && NO_SPACE_BETWEEN.test(text[at - 1] + text[next]);
      piece = inWord ? '' : ' ';
      if (wraps) line.wraps.push({ space, share: (at - start) / (end - start) });
    }
    if (keep.has(at)) line.keep.push([line.text.length, line.text.length + piece.length]);
    else free += piece;
    for (let unit = 0; unit < piece.length; unit++) line.origins.push(at + unit);
    line.text += piece;
  }
  return /\p{L}/u.test(free) ? { ...line, zones: zonesOf(line, pairs) } : undefined;
}

/** The lines that hold words, without the bullets and the white space at their ends. */
export function cutLines(passage: Passage, layout: Layout): Line[] {
  const { text, keep, walls } = passage;
  const gaps: Range[] = [[0, 0], ...walls, [text.length, text.length]];
  const spaces: Spaces = new Map();
  for (const { 0: space, index } of text.matchAll(SPACE)) {
    if (space === ' ') continue;
    const end = index + space.length;
    const before = text.slice(Math.max(0, index - CONTEXT), index);
    const [after] = text.slice(end, end + CONTEXT).split(/[\r\n]/, 1);
    const meaning = LAYOUTS[layout](space, before.slice(before.lastIndexOf('\n') + 1), after);
    if (meaning === 'fixed') gaps.push([index, end]);
    else spaces.set(index, { space, wraps: meaning === 'wrap' });
  }
  gaps.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return gaps.slice(1).flatMap(([end], at) => {
    const stretch = text.slice(gaps[at][1], end).trimStart();
    const line = keep.has(end - stretch.length) ? stretch : stretch.replace(BULLET, '').trimStart();
    const start = end - line.length;
    return lineAt(passage, spaces, [start, start + line.trimEnd().length]) ?? [];
  });
}
