/**
 * `%d layers` is the source of several Russian forms, and a model cannot tell which is wanted. So it is taught,
 * and asked, with a number of the form's own in the placeholder's place: `2 layers`, `5 layers`.
 */
import { CHOICE_NAME } from './icu.ts';
import { type Code, cutRanges, type Inline, isCode, writeInlines } from './inline.ts';
import { findPlaceholders } from './placeholders.ts';
import type { Syntax } from './syntax.ts';

const WHOLE_NUMBER = /%[^%\s]*?(?:[diu]|<PRI\w+>)(?![a-z])|^%L?n$|^#$|count|\bnum|\bn\b/i;

/** The codes that stand before a word and take a whole number, or else the only one before a word. */
function countCodes(inlines: readonly Inline[]): Code[] {
  const beforeWords = inlines.filter((code, at): code is Code => {
    if (!isCode(code) || code.role !== 'word') return false;
    const next = inlines.slice(at + 1, at + 3).find((inline) => !isCode(inline) || inline.role !== 'close');
    return typeof next === 'string' && /^\s\p{L}/u.test(next);
  });
  const whole = beforeWords.filter(({ markup }) => WHOLE_NUMBER.test(markup));
  return whole.length === 0 && beforeWords.length === 1 ? beforeWords : whole;
}

/** By code, the number that is to stand for it: the message's, or that of the ICU branch in which it lies. */
function findCounts(inlines: readonly Inline[], { count, counts }: Syntax): Map<Code, number> {
  if (count !== undefined) return new Map(countCodes(inlines).map((code) => [code, count]));
  const found = new Map<Code, number>();
  if (!counts) return found;
  const walls = [...inlines.keys()].filter((at) => (inlines[at] as Partial<Code>).name === CHOICE_NAME);
  walls.forEach((wall, nth) => {
    const [, category = ''] = /(\w+)\s*\{$/.exec((inlines[wall] as Code).markup.slice(-40)) ?? [];
    if (!Object.hasOwn(counts, category)) return;
    for (const code of countCodes(inlines.slice(wall + 1, walls[nth + 1])))
      if (code.markup === '#' || category !== 'other') found.set(code, counts[category]);
  });
  return found;
}

/** Codes are copied to be given their numbers, since a document's own serve its other forms too. */
export function showCounts(
  source: Inline[],
  syntax: Syntax,
): { inlines: Inline[]; restore: (inline: Inline) => Inline } {
  const shown = [...findCounts(source, syntax)].map(([code, count]): [Inline, Inline] => [
    code,
    { ...code, count },
  ]);
  const [copies, originals] = [new Map(shown), new Map(shown.map(([code, copy]) => [copy, code]))];
  return {
    inlines: source.map((inline) => copies.get(inline) ?? inline),
    restore: (inline) => originals.get(inline) ?? inline,
  };
}

/** A plural form's pair with its number written out, if both sides have a place for it. */
export function withCount(source: string, target: string, count: number): [string, string] | undefined {
  const [from, to] = [source, target].map((text) =>
    cutRanges(text, findPlaceholders(text), (markup) => ({ role: 'word', markup })),
  );
  const markups = new Set(countCodes(from).map(({ markup }) => markup));
  const isCount = (inline: Inline): boolean => isCode(inline) && markups.has(inline.markup);
  if (markups.size === 0 || from.filter(isCount).length !== to.filter(isCount).length) return undefined;
  const write = (side: Inline[]): string =>
    writeInlines(side.map((inline) => (isCount(inline) ? String(count) : inline)));
  return [write(from), write(to)];
}
