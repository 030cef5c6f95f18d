/**
 * What tsuji keeps beside placeholders, though a translator may rightly write it otherwise, as in "SVG-Datei" for
 * ".svg file". So the checker does not ask for these.
 */
import type { Range } from '../tokens/token.ts';
import { AFTER_GAP, WORD_END, WORD_START } from './placeholders.ts';

const raw = String.raw;
const EXTENSION = raw`(?:\.[a-z][a-z\d_\-]{0,15}){1,3}${WORD_END}`;
const TECHNICAL = new RegExp(
  [
    raw`(?<![\w*])\*(?:\.[A-Za-z\d*]{1,10}){1,3}${WORD_END}`, // *.tex
    raw`${AFTER_GAP}(?=\.\w\w)${EXTENSION}`, // .gitignore
    raw`${WORD_START}(?:[A-Z][A-Z\d]{2,63}|[A-Za-z\d]{1,63}_\w{1,63})=[A-Za-z](?:[\w.\-]{0,63}\w)?${WORD_END}`, // LANG=C
  ].join('|'),
  'gv',
);
const MAY_HOLD_ONE = /\.[\w*]|=\w/;
const ENDING = new RegExp(EXTENSION, 'vy');
const IS_ARGUMENT = /^[%${]/;
/** Placeholders joined by one of these move as one: `%s:%d`, `--out=%s`. */
export const JOINER = /^[/:.=@_x×-]$/;

/** Ranges of the line that may overlap each other and `placeholders`, which are in order. */
export function findTechnical(line: string, placeholders: readonly Range[]): Range[] {
  const ranges = Array.from(
    MAY_HOLD_ONE.test(line) ? line.matchAll(TECHNICAL) : [],
    ({ 0: text, index }): Range => [index, index + text.length],
  );
  const isArgument = (range?: Range): range is Range => !!range && IS_ARGUMENT.test(line[range[0]]);
  placeholders.forEach((range, at) => {
    if (!isArgument(range)) return;
    const [[start, end], next] = [range, placeholders.at(at + 1)];
    if (isArgument(next) && JOINER.test(line.slice(end, next[0]))) ranges.push([start, next[1]]);
    if (/(?<!\w)0x$/.test(line.slice(Math.max(0, start - 3), start))) ranges.push([start - 2, start]);
    ENDING.lastIndex = end;
    if (ENDING.test(line)) ranges.push([end, ENDING.lastIndex]);
  });
  return ranges;
}
