/**
 * Brackets and quotes come in pairs, in whatever style the language has. The frame pairs tokens, which name a
 * quotation mark by what it does; this reads characters, since it must see a pair that is wrongly typed.
 */
import { findEraYears } from '../text/frame/era-years.ts';
import { BRACKET_PAIRS } from '../text/frame/paired-marks.ts';
import type { Check, Finding, Side } from './check.ts';
import { hasBranches } from './sides.ts';

/** Each opening mark, with those that may close it. */
const BRACKETS: Record<string, string> = {
  ...Object.fromEntries(BRACKET_PAIRS.map(([open, close]) => [open, close])),
  ...{ '(': ')）', '（': '）)', '[': ']］', '［': '］]', '｛': '｝' },
};
const QUOTES: Record<string, string> = {
  ...{ '"': '"', '“': '”', '„': '“”', '”': '”“', '«': '»', '»': '«»', '‹': '›', '›': '‹›', '＂': '＂' },
  ...{
    "'": "'",
    '‘': '’',
    '‚': '‘’',
    '’': '’‘',
    '`': "'`´’",
    '「': '」',
    '『': '』',
    '｢': '｣',
    '〝': '〟〞',
  },
};
const FAMILIES = [BRACKETS, QUOTES].map((closers) => ({
  closers,
  pattern: new RegExp(`[${Object.entries(closers).flat().join('').replace(/[[\]]/g, '\\$&')}]`, 'g'),
}));
const APOSTROPHES = "'’‘`´";
/** Scripts without spaces run straight into a quotation, and Hebrew has these marks inside its words. */
const IN_WORD = /[\p{LC}\p{Nd}\p{sc=Hebrew}]/u;
/** Alone, these are list items, smileys, inches and apostrophes. */
const HAS_OTHER_USE = /(?:(?:^|[\s,;:])(?:\d{1,3}\.?|\p{L}|[ivx]{2,4})[)）]|[:;]-?[()]|\d["”]|['’‘`´])$/u;

interface Pairing {
  pairs: [open: number, close: number][];
  alone: number[];
}

function pairUp({ text, bare }: Side, { closers, pattern }: (typeof FAMILIES)[number]): Pairing {
  const pairing: Pairing = { pairs: [], alone: [] };
  const open: number[] = [];
  for (const { 0: mark, index } of bare.matchAll(pattern)) {
    const [before, after] = [text.charAt(index - 1), text.charAt(index + 1)];
    const isApostrophe = APOSTROPHES.includes(mark) || (mark === '"' && /\p{sc=Hebrew}/u.test(before));
    if (isApostrophe && IN_WORD.test(bare.charAt(index - 1)) && IN_WORD.test(bare.charAt(index + 1)))
      continue;
    const startsWord = isApostrophe && /\s/.test(before) && IN_WORD.test(after);
    // Looking only a little way back keeps the time linear.
    const nearest = open.slice(-8);
    const found = startsWord ? -1 : nearest.findLastIndex((at) => closers[text[at]].includes(mark));
    if (found >= 0) {
      const [partner, ...skipped] = open.splice(found - nearest.length);
      pairing.pairs.push([partner, index]);
      pairing.alone.push(...skipped);
    } else if (mark in closers && !(isApostrophe && IN_WORD.test(before) && after === bare.charAt(index + 1)))
      open.push(index);
    else pairing.alone.push(index);
  }
  return { pairs: pairing.pairs, alone: [...pairing.alone, ...open].sort((a, b) => a - b) };
}

interface Marks extends Pairing {
  /** Those of `alone` that can only be half of a pair. */
  broken: number[];
  /** Where a pair closes while one that began inside it is still open. */
  crossed?: number;
}

function readMarks(side: Side): Marks {
  const pairings = FAMILIES.map((family) => pairUp(side, family));
  const pairs = pairings.flatMap((pairing) => pairing.pairs).sort((a, b) => a[0] - b[0]);
  const alone = pairings.flatMap((pairing) => pairing.alone);
  const broken = alone.filter((at) => !HAS_OTHER_USE.test(side.bare.slice(Math.max(0, at - 6), at + 1)));
  const ends: number[] = [];
  for (const [start, end] of pairs.filter(([start]) => !APOSTROPHES.includes(side.text[start]))) {
    while (ends.length > 0 && ends[ends.length - 1] < start) ends.pop();
    if (end > (ends.at(-1) ?? Infinity)) return { pairs, alone, broken, crossed: ends.at(-1) };
    ends.push(end);
  }
  return { pairs, alone, broken };
}

export const marks: Check = ({ source, target }, { from }) => {
  const [before, after] = [readMarks(source), readMarks(target)];
  const at = (index: number, problem: string): Finding[] => [
    { message: `The mark ${target.text[index]} ${problem}`, targetRange: [index, index + 1] },
  ];
  const hasFewer = after.pairs.length < before.pairs.length && !hasBranches(source);
  if (after.broken.length > before.broken.length) return at(after.broken[0], 'has no partner');
  if (hasFewer && after.alone.length > before.alone.length) return at(after.alone[0], 'has no partner');
  if (after.crossed !== undefined && before.crossed === undefined)
    return at(after.crossed, 'crosses another pair');
  // "file(s)" and "read(%s)" need no brackets in other words, nor does a year that is given in two calendars.
  const yearEnds = new Set(findEraYears(source.text, from).map(({ range }) => range[1]));
  const lost = before.pairs.find(
    ([open, close]) =>
      !/\p{LC}\(/u.test(source.text.slice(Math.max(0, open - 1), open + 1)) && !yearEnds.has(close + 1),
  );
  if (!lost || after.pairs.length > 0 || /[©®™]/.test(target.text)) return [];
  const message = `The marks ${source.text[lost[0]]}…${source.text[lost[1]]} are missing`;
  return [{ message, sourceRange: [lost[0], lost[1] + 1] }];
};
