/** An entry of a glossary, and when two are the same. */
import { CAPITALIZED } from '../../text/casing/usual-case.ts';

export interface Term {
  /** Empty for a target that is forbidden everywhere. */
  source: string;
  /** The same as `source` for a term that must not be translated. */
  target: string;
  /** Further forms of the target, such as an irregular plural. */
  forms?: string[];
  /** The target must not be used. */
  forbidden?: boolean;
}

/** A first capital may be a headword's. Any other, and that of a name that is not translated, must be there. */
export function fitsAnyCase({ source, target }: Term): boolean {
  if (!/\p{Lu}/u.test(source)) return true;
  return (
    source !== target && source.split(' ').every((word) => !/\p{Lu}/u.test(word) || CAPITALIZED.test(word))
  );
}

/** With single spaces, and accents encoded in one way. */
const tidyTerm = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

/** One line in gives one line out, so a target has no line break. */
export const tidyEntry = <Entry extends Term>(entry: Entry): Entry => ({
  ...entry,
  source: tidyTerm(entry.source ?? ''),
  target: entry.target
    .normalize()
    .replace(/\s*[\r\n]\s*| {2,}/g, ' ')
    .trim(),
});

/** Entries with one key are rivals. A source may have any number of forbidden targets. */
function rivalryOf(entry: Term): string {
  const term = tidyEntry(entry);
  const key = fitsAnyCase(term) ? term.source.toLowerCase() : term.source;
  return term.forbidden ? `${key}\n${term.target.toLowerCase()}` : key;
}

/**
 * Each of the terms that `stored` lacks, or that is given again, replaces its earlier rivals: those that differ in capitals, spaces or the
 * encoding of accents. Forbidding a translation also replaces the entry that asked for it, and the other way round.
 */
export function withoutReplaced(terms: readonly Term[], stored: readonly Term[] = []): Term[] {
  const whole = ({ source, target, forbidden }: Term): string => JSON.stringify([source, target, !forbidden]);
  const old = new Set(stored.map(whole));
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(whole(term), (counts.get(whole(term)) ?? 0) + 1);
  const [replaced, reversed] = [new Set<string>(), new Set<string>()];
  const kept = terms.toReversed().filter((term) => {
    const pair = rivalryOf({ ...term, forbidden: true });
    if (replaced.has(rivalryOf(term)) || reversed.has(pair)) return false;
    if (old.has(whole(term)) && counts.get(whole(term)) === 1) return true;
    replaced.add(rivalryOf(term));
    return reversed.add(pair);
  });
  return kept.reverse();
}
