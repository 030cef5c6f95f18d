/**
 * What tsuji keeps beside placeholders, though a translator may rightly write it otherwise, as in "SVG-Datei" for
 * ".svg file". So the checker does not ask for these.
 */
import { lazy } from '../../base/lazy.ts';
import type { Range } from '../tokens/token.ts';
import { AFTER_GAP, WORD_END, WORD_START } from './placeholders.ts';

const raw = String.raw;
const EXTENSION = raw`(?:\.[a-z][a-z\d_\-]{0,15}){1,3}${WORD_END}`;
const CELL = raw`\$?[A-Z]{1,3}\$?\d{1,7}`;
const OPERAND = raw`[\w$.:"'%\-]{1,40}`;
const ARGUMENTS = raw`\(${OPERAND}(?:[,;] ?${OPERAND}){0,9}\)`;
const STEP = raw`[\w.\-]{0,63}\w`;
/** Only its words tell a path without an extension from "read/write": the usual folders, and the types of media. */
const FOLDER = 'src|usr|s?bin|lib|libs|tmp|var|dist|pkg|cmd|docs|refs|opt|img|origin(?=/ma)|upstream(?=/ma)';
const MEDIA = raw`application/(?:[a-z]{2,4}(?<!data|file|user)|[a-z]+[.\-]${STEP})(?:\+[a-z]+)?|text/(?:plain|html|css|csv|xml)|image/(?:png|jpeg|gif|webp|svg\+xml)`;
const PATHS = [
  raw`(?:${STEP}/){0,9}(?:${FOLDER})(?:/${STEP}){1,9}/?`,
  raw`(?:${STEP}/){1,9}(?:${FOLDER})/?`,
  raw`(?=[a-z])(?:${STEP}/){2,9}(?![\w%$\{<])(?! ?\w+/)`,
  MEDIA,
];
const PATTERNS = [
  raw`${AFTER_GAP}(?:${PATHS.join('|')})${WORD_END}`, // src/main, text/plain
  raw`${AFTER_GAP}-[A-Za-z][\w.]{1,63}=${STEP}`, // -Dmode=debug
  raw`(?<![\w*])\*(?:\.[A-Za-z\d*]{1,10}){1,3}${WORD_END}`, // *.tex
  raw`${AFTER_GAP}(?:(?=\.\w\w)${EXTENSION}|\.[A-Z]{2,5}${WORD_END})`, // .gitignore, .NET
  raw`${WORD_START}(?:[A-Z][A-Z\d]{2,63}|[A-Za-z\d]{1,63}_\w{1,63})=[A-Za-z](?:[\w.\-]{0,63}\w)?${WORD_END}`, // LANG=C
  raw`${AFTER_GAP}[@#][A-Za-z]\w{1,63}${WORD_END}`, // @maria, #general
  raw`${WORD_START}[A-G](?:\+\+|#)${WORD_END}`, // C++
  raw`${WORD_START}${CELL}:${CELL}${WORD_END}`,
  // A call, and not a word with a remark: =SUM(A1:A9), getValue(x), rgb(255, 0, 0).
  raw`(?:${AFTER_GAP}=[A-Z][A-Z.\d]{0,30}|${WORD_START}[a-z]{1,30}(?:[A-Z]\w{1,40}|(?=\([^\(\)]{1,40},)))${ARGUMENTS}`,
  raw`${AFTER_GAP}\((?:[a-z]|[ivx]{2,4})\)`, // (a)
  raw`(?<= )[a-z](?=\))`, // b)
  raw`(?<!\S)[:;]-?[\(\)DP](?!\S)`, // :-)
];
const technical = lazy(() => new RegExp(PATTERNS.join('|'), 'gv'));
/** Most prose has none of these, and is spared the search. */
const MAY_HOLD_ONE = /\.[\w*]|[=@#+()/]|:\S/;
const ending = lazy(() => new RegExp(EXTENSION, 'vy'));
const IS_ARGUMENT = /^[%${]/;
/** Placeholders joined by one of these move as one: `%s:%d`, `--out=%s`. */
export const JOINER = /^[/:.=@_x×-]$/;

/** Ranges of the line that may overlap each other and `placeholders`, which are in order. */
export function findTechnical(line: string, placeholders: readonly Range[]): Range[] {
  const ranges: Range[] = [];
  if (MAY_HOLD_ONE.test(line))
    for (let match; (match = technical().exec(line));) ranges.push([match.index, technical().lastIndex]);
  const isArgument = (range?: Range): range is Range => !!range && IS_ARGUMENT.test(line[range[0]]);
  placeholders.forEach((range, at) => {
    if (!isArgument(range)) return;
    const [[start, end], next] = [range, placeholders.at(at + 1)];
    if (isArgument(next) && JOINER.test(line.slice(end, next[0]))) ranges.push([start, next[1]]);
    if (/(?<!\w)0x$/.test(line.slice(Math.max(0, start - 3), start))) ranges.push([start - 2, start]);
    ending().lastIndex = end;
    if (ending().test(line)) ranges.push([end, ending().lastIndex]);
  });
  return ranges;
}
