/** Checks the segments of a file together, since each is evidence for the others. */
import type { CheckContext, Checked, SegmentContext, Sides } from './check.ts';
import { isDateFormat } from './date-formats.ts';
import { checkForm } from './index.ts';
import { readSides } from './sides.ts';
import type { PlacedFlag } from './summary.ts';
import { isCopy, isEmpty, wordsOf } from './untranslated.ts';

export interface TranslatedSegment extends SegmentContext {
  line: number;
  place?: string;
  source: Checked;
  target?: Checked;
  /** Equal sources may be translated differently if this differs. */
  sense?: string;
}

export interface SegmentFlag extends PlacedFlag {
  /** As they are written, with the markup of their codes. The flag's ranges count in these. */
  source: string;
  target: string;
}

/** With so many translations, a word that none of them has is rare. */
const MUCH_TEXT = 200;

/** What the file's translators do with a word, where they translate what is round it. */
function learnUsage(pairs: Sides[], fallback: CheckContext['usageOf']): CheckContext['usageOf'] {
  const translated = pairs.filter(({ source, target }) => !isEmpty(target) && !isCopy(source, target));
  const votes = new Map<string, number>();
  const keptForms = new Set<string>();
  for (const { source, target } of translated) {
    const translation = target.bare.toLowerCase();
    for (const word of new Set(wordsOf(source))) {
      const lower = word.toLowerCase();
      const isKept = translation.includes(lower);
      votes.set(lower, (votes.get(lower) ?? 0) + (isKept ? 1 : -1));
      if (isKept) keptForms.add(word);
    }
  }
  return (word) => {
    const vote = votes.get(word.toLowerCase()) ?? 0;
    if (vote < 0) return 'translated';
    // The keyword "never" says nothing of the label "Never".
    if (vote > 0 && keptForms.has(word)) return 'kept';
    return fallback?.(word) ?? (translated.length >= MUCH_TEXT ? 'rare' : undefined);
  };
}

/** For each segment, the usual translation of its source, if its own is another. Of equally usual ones, the first. */
function findRivals(segments: readonly TranslatedSegment[], pairs: Sides[]): CheckContext['rival'][] {
  type Wording = NonNullable<CheckContext['rival']> & { count: number };
  const tidy = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();
  const bySource = new Map<string, Map<string, Wording>>();
  const own = pairs.map(({ source, target }, at) => {
    if (isEmpty(target) || !/\p{L}/u.test(source.prose)) return undefined;
    const { sense = '', line, place } = segments[at];
    const [key, text] = [JSON.stringify([sense, tidy(source.text)]), tidy(target.text)];
    const wordings = bySource.get(key) ?? new Map<string, Wording>();
    const wording = wordings.get(text) ?? { text, line, place, count: 0 };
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
  const pairs = segments.map(({ source, target = '', syntax }) => readSides(source, target, syntax));
  const usageOf = learnUsage(pairs, shared.usageOf);
  const rivals = findRivals(segments, pairs);
  return segments.flatMap(({ line, place, target, syntax, plural }, at) => {
    const context = { ...shared, syntax, plural, usageOf, rival: rivals[at] };
    const { source } = pairs[at];
    // Nobody need translate `%s: %d`, but each language has its own way with dates.
    if (target === undefined && !/\p{L}/u.test(source.bare) && !isDateFormat(source.pieces)) return [];
    const { sides, flags } = checkForm(pairs[at], target ?? '', context);
    return flags.map((flag) => ({
      line,
      ...(place && { place }),
      ...flag,
      source: sides.source.text,
      target: sides.target.text,
    }));
  });
}
