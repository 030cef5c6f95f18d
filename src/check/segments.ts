/** Checks the segments of a file together, since each is evidence for the others. */
import type { CheckContext, Checked, SegmentContext, Sides } from './check.ts';
import { checkSides } from './index.ts';
import { readSides } from './sides.ts';
import type { PlacedFlag } from './summary.ts';
import { isCopy, isEmpty, wordsOf } from './untranslated.ts';

export interface TranslatedSegment extends SegmentContext {
  line: number;
  source: Checked;
  /** Empty if there is none. */
  target: Checked;
  /** Equal sources may be translated differently if this differs. */
  sense?: string;
}

export interface SegmentFlag extends PlacedFlag {
  /** As they are written, with the markup of their codes. The flag's ranges count in these. */
  source: string;
  target: string;
}

/** Whether the file's translators leave a word as it is, where they translate what is round it. */
function learnKeptWords(pairs: Sides[], fallback: CheckContext['mayStay']): CheckContext['mayStay'] {
  const votes = new Map<string, number>();
  for (const { source, target } of pairs) {
    if (isEmpty(target) || isCopy(source, target)) continue;
    const translation = target.bare.toLowerCase();
    for (const word of new Set(wordsOf(source).map((one) => one.toLowerCase())))
      votes.set(word, (votes.get(word) ?? 0) + (translation.includes(word) ? 1 : -1));
  }
  return (word) => {
    const vote = votes.get(word.toLowerCase());
    return vote === undefined ? fallback?.(word) : vote >= 0;
  };
}

/** For each segment, the usual translation of its source, if its own is another. Of equally usual ones, the first. */
function findRivals(segments: readonly TranslatedSegment[], pairs: Sides[]): CheckContext['rival'][] {
  type Wording = { text: string; line: number; count: number };
  const tidy = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();
  const bySource = new Map<string, Map<string, Wording>>();
  const own = pairs.map(({ source, target }, at) => {
    if (isEmpty(target) || !/\p{L}/u.test(source.prose)) return undefined;
    const { sense = '', line } = segments[at];
    const [key, text] = [JSON.stringify([sense, tidy(source.text)]), tidy(target.text)];
    const wordings = bySource.get(key) ?? new Map<string, Wording>();
    const wording = wordings.get(text) ?? { text, line, count: 0 };
    wording.count++;
    bySource.set(key, wordings.set(text, wording));
    return { key, wording };
  });
  const usual = new Map(
    Array.from(bySource, ([key, wordings]) => [
      key,
      [...wordings.values()].sort((a, b) => b.count - a.count)[0],
    ]),
  );
  return own.map((one) => (one && usual.get(one.key) !== one.wording ? usual.get(one.key) : undefined));
}

export function checkSegments(segments: readonly TranslatedSegment[], shared: CheckContext): SegmentFlag[] {
  const pairs = segments.map(({ source, target, syntax }) => readSides(source, target, syntax));
  const mayStay = learnKeptWords(pairs, shared.mayStay);
  const rivals = findRivals(segments, pairs);
  return segments.flatMap(({ line, target, syntax, plural }, at) => {
    const context = { ...shared, syntax, plural, mayStay, rival: rivals[at] };
    let sides = pairs[at];
    let flags = checkSides(sides, context);
    if (
      flags.length > 0 &&
      plural &&
      plural.source !== sides.source.text &&
      !isCopy(sides.source, sides.target)
    ) {
      const other = readSides(plural.source, target, syntax);
      const others = checkSides(other, context);
      if (others.length < flags.length) [sides, flags] = [other, others];
    }
    return flags.map((flag) => ({ line, ...flag, source: sides.source.text, target: sides.target.text }));
  });
}
