/** NFKC that remembers where each character came from. */
import { INVISIBLE } from '../characters.ts';
import { withDigits } from './digits.ts';
import type { Token } from './token.ts';

/** A replacement that is not one code unit for another. */
export interface Edit {
  start: number;
  end: number;
  originalStart: number;
  originalEnd: number;
}

export interface Normalized {
  text: string;
  edits: Edit[];
}

const PLAIN = /^[ -~]*$/;
const SPACE = String.raw`[\p{Cc}\p{Z}\u200b]`;
// Reordering marks is quadratic in their number, so a cluster stops at 30, as in Unicode's stream-safe format.
const CANDIDATE = new RegExp(
  String.raw`([${SPACE}--\x20])|(${INVISIBLE})|[^${SPACE}]?[\p{M}\u1160-\u11ff\uff9e\uff9f]{1,30}|[[\p{CWKCF}\p{Nd}]--\p{ASCII}]`,
  'gv',
);
/** NFKC would make letters of emoji, and break vowels that the Thai and Lao dictionaries hold whole. */
const LEFT_ALONE = /[\p{Extended_Pictographic}\u0e33\u0eb3\u0edc\u0edd]/u;

function normalizeCluster(cluster: string, before: string): string {
  const normal = withDigits(cluster.normalize('NFKC'), '0');
  if (normal === cluster || LEFT_ALONE.test(cluster)) return cluster;
  if (before >= '0' && before <= '9') {
    // 10² is not 102, and 2019，2020 is not one number.
    if (/\p{No}/u.test(cluster)) return cluster;
    if (cluster === '，') return ', ';
  }
  // An accent that stands alone would become a space and a mark.
  if (normal.startsWith(' ')) return cluster;
  return normal.length > 1 && /\p{S}/u.test(cluster) ? ` ${normal} ` : normal;
}

/** The only white space left is the ASCII space, and the only digits are 0 to 9. */
export function normalize(line: string): Normalized {
  const edits: Edit[] = [];
  if (PLAIN.test(line)) return { text: line, edits };
  let shift = 0;
  const text = line.replace(CANDIDATE, (found, space: string, invisible: string, at: number) => {
    const normal = space ? ' ' : invisible ? '' : normalizeCluster(found, line.charAt(at - 1));
    if (normal !== found && (normal.length !== 1 || found.length !== 1)) {
      const start = at + shift;
      edits.push({ start, end: start + normal.length, originalStart: at, originalEnd: at + found.length });
      shift += normal.length - found.length;
    }
    return normal;
  });
  return { text, edits };
}

/** Moves ranges back to the original line. Tokens cut from one character, such as ℃, become one token. */
export function restoreRanges(tokens: Token[], edits: readonly Edit[]): Token[] {
  if (edits.length === 0) return tokens;
  let next = 0;
  let shift = 0;
  const originOf = (unit: number): [number, number] => {
    for (; next < edits.length && edits[next].end <= unit; next++) {
      shift = edits[next].originalEnd - edits[next].end;
    }
    const edit = edits.at(next);
    return edit && edit.start <= unit
      ? [edit.originalStart, edit.originalEnd]
      : [unit + shift, unit + shift + 1];
  };
  const restored: Token[] = [];
  for (const token of tokens) {
    const [start] = originOf(token.start);
    const [, end] = originOf(token.end - 1);
    const last = restored.at(-1);
    if (last && start < last.end) Object.assign(last, { text: last.text + token.text, end });
    else restored.push({ ...token, start, end });
  }
  return restored;
}
