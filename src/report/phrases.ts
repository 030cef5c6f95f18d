/** The words that a job's model does not know, and the phrases that its glossary might have. */
import type { SurveyedWord } from '../translate/input/survey.ts';
import type { Unit } from './units.ts';

export interface Counted {
  /** As the job first writes it, but in lower case if it also does so. */
  text: string;
  count: number;
}

const LONGEST_PHRASE = 4;
const LEAST_COUNT = 3;
/** A phrase is listed apart from a longer one only if it is this much commoner. */
const APART = 1.25;

function count(counts: Map<string, Counted>, { prose }: Unit, words: SurveyedWord[], times: number): void {
  const key = words.map(({ text }) => text).join(' ');
  const text = prose.slice(words[0].range[0], words[words.length - 1].range[1]).replace(/\s+/g, ' ');
  const known = counts.get(key) ?? { text, count: 0 };
  counts.set(key, { text: text === text.toLowerCase() ? text : known.text, count: known.count + times });
}

/** Commonest first. */
export function unknownWords(units: readonly (Unit & { copies: number })[]): Counted[] {
  const counts = new Map<string, Counted>();
  for (const unit of units)
    for (const word of unit.tokens) if (word.kind === 'unknown') count(counts, unit, [word], unit.copies);
  return [...counts.values()].sort((a, b) => b.count - a.count);
}

/** They neither start nor end with a minor word. A repeated segment counts once. */
export function frequentPhrases(units: readonly Unit[], limit: number): Counted[] {
  const counts = new Map<string, Counted>();
  for (const unit of units) {
    const { tokens, prose } = unit;
    tokens.forEach((first, start) => {
      for (
        let last = start;
        first.kind !== 'minor' && last < Math.min(tokens.length, start + LONGEST_PHRASE);
        last++
      ) {
        const { kind, range } = tokens[last];
        // A placeholder has left a gap of spaces.
        if (kind === 'other' || (last > start && /\s{3}/.test(prose.slice(first.range[0], range[1])))) break;
        const words = tokens.slice(start, last + 1);
        if (kind !== 'minor' && words.some((word) => word.kind !== 'term')) count(counts, unit, words, 1);
      }
    });
  }
  const frequent = [...counts].filter(
    ([key, { count }]) => count >= LEAST_COUNT && !/^\p{LC}{1,2}$|^.$/u.test(key),
  );
  const inLonger = new Map<string, number>();
  for (const [key, { count }] of frequent) {
    const words = key.split(' ');
    for (let start = 0; start < words.length; start++)
      for (let end = start + 1; end <= words.length - Number(start === 0); end++) {
        const part = words.slice(start, end).join(' ');
        inLonger.set(part, Math.max(count, inLonger.get(part) ?? 0));
      }
  }
  // Phrases are rarer than their words, and more often terms.
  const merit = ([key, { count }]: (typeof frequent)[number]): number => count * (key.includes(' ') ? 4 : 1);
  return frequent
    .filter(([key, { count }]) => count >= APART * (inLonger.get(key) ?? 0))
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, limit)
    .map(([, phrase]) => phrase);
}
