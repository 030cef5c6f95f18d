import type { Analysis, Kind } from './analysis.ts';
import { ARTICLE, freeSpelling } from './letters.ts';

export interface Prefix {
  spelling: string;
  category: string;
  proclitics: string;
  /** What follows the proclitics, spelt in full: the article, a verb's person, or nothing. */
  prefix: string;
}

export interface Suffix {
  spelling: string;
  category: string;
  /** The end of the spelling, where that is a pronoun. */
  pronoun: string;
}

export interface Stem {
  category: string;
  kind: Kind;
  prior: number;
}

/** Two categories that go together. */
export type Pair = [string, string];

export interface AffixTables {
  prefixes: Prefix[];
  suffixes: Suffix[];
  prefixStem: Pair[];
  prefixSuffix: Pair[];
  stemSuffix: Pair[];
}

function groupBy<T, Value>(items: T[], entry: (item: T) => [string, Value]): Map<string, Value[]> {
  const groups = new Map<string, Value[]>();
  for (const [key, value] of items.map(entry)) {
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

function compatibility(pairs: Pair[]): (left: { category: string }, right: { category: string }) => boolean {
  const partners = new Map(
    Array.from(
      groupBy(pairs, (pair) => pair),
      ([left, rights]) => [left, new Set(rights)],
    ),
  );
  return (left, right) => partners.get(left.category)?.has(right.category) ?? false;
}

/** The ending and pronoun of a suffix, with the ending as it is spelt when no pronoun follows. */
function readSuffix({ spelling, pronoun }: Suffix, kind: Kind): { ending: string; pronoun: string } {
  const ending = spelling.slice(0, spelling.length - pronoun.length);
  // Without vowels, "we wrote" and "he wrote us" are one word, so they get one reading.
  if (spelling === 'نا') return { ending: '', pronoun: spelling };
  if (!pronoun) return { ending, pronoun };
  if (kind === 'noun') return { ending: ending === 'ت' ? 'ة' : ending, pronoun };
  return { ending: ending === 'و' ? 'وا' : ending === 'تمو' ? 'تم' : ending, pronoun };
}

/** Buckwalter's method: every cut into prefix, stem and suffix whose three pairs of categories are listed. */
export function analyser(
  tables: AffixTables,
  stemsOf: (stem: string) => Stem[],
): (word: string) => Analysis[] {
  const prefixes = groupBy(tables.prefixes, (prefix) => [prefix.spelling, prefix]);
  const suffixes = groupBy(tables.suffixes, (suffix) => [suffix.spelling, suffix]);
  const prefixFitsStem = compatibility(tables.prefixStem);
  const prefixFitsSuffix = compatibility(tables.prefixSuffix);
  const stemFitsSuffix = compatibility(tables.stemSuffix);

  function* readings(word: string, start: number, stemEnd: number): Iterable<Analysis> {
    const after = suffixes.get(word.slice(stemEnd));
    if (!after) return;
    const stem = word.slice(start, stemEnd);
    const entries = stemsOf(stem);
    for (const before of prefixes.get(word.slice(0, start)) ?? []) {
      const { proclitics, prefix } = before;
      // In للغة the article has merged with the stem's first letter, and takes that letter as its range.
      const stemStart = prefix && start === proclitics.length ? start + 1 : start;
      if (stemStart > start && (prefix !== ARTICLE || stem[0] !== 'ل' || stem.length < 2)) continue;
      for (const entry of entries) {
        if (!prefixFitsStem(before, entry)) continue;
        for (const suffix of after) {
          if (!prefixFitsSuffix(before, suffix) || !stemFitsSuffix(entry, suffix)) continue;
          const { kind, prior } = entry;
          const { ending, pronoun } = readSuffix(suffix, kind);
          const analysis = { kind, proclitics, prefix, stem, ending, pronoun, stemStart, stemEnd, prior };
          // A final ى is written as ا before a pronoun alone; the seat of hamza changes before any suffix.
          const free = (ending ? !stem.endsWith('ا') : pronoun) && freeSpelling(stem);
          if (free) yield { ...analysis, stem: free };
          yield analysis;
        }
      }
    }
  }

  return (word) => {
    // Entries that differ only in their vowels give the same reading.
    const distinct = new Map<string, Analysis>();
    for (let start = 0; start < word.length; start++) {
      if (!prefixes.has(word.slice(0, start))) continue;
      for (let end = word.length; end > start; end--) {
        for (const analysis of readings(word, start, end)) {
          const { kind, proclitics, prefix, stem, pronoun } = analysis;
          distinct.set(`${kind} ${proclitics} ${prefix} ${stem} ${pronoun}`, analysis);
        }
      }
    }
    return Array.from(distinct.values());
  };
}
