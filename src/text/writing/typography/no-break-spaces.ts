/** The spaces that a corpus writes with another character: before `:` in French, after `v` in Czech. */
import { type TypographyRule, Votes } from './typeset.ts';

/** By context, the space that it takes. */
export type NoBreakSpaces = Record<string, string>;

const NO_BREAK = /[\u00a0\u202f\u2009]/;
const ANY_SPACE = /([ \u00a0\u202f\u2009])/;
/** A corpus that has them in a smaller share of its lines has no such habit, and is not read further. */
const FEWEST_LINES = 0.002;
const MARK_AFTER = /^[\p{Terminal_Punctuation}\p{Pi}\p{Pf}\p{Pd}]/u;
const MARK_BEFORE = /[\p{Pi}\p{Pf}]$/u;
const NUMBER = /(?:\p{Nd}|%[\d$.']*l*[diuf])$/u;

/** What may decide the space between two stretches of text: a mark beside it, a unit, or the word before. */
function contextsOf(before: string, after: string): string[] {
  const marks = [
    ...(MARK_AFTER.test(after) ? [` ${after[0]}`] : []),
    ...(MARK_BEFORE.test(before) ? [`${before.slice(-1)} `] : []),
  ];
  if (marks.length > 0) return marks;
  return [NUMBER.test(before) ? `0 ${/^\p{L}+|^./u.exec(after)?.[0] ?? ''}` : `${before.toLowerCase()} `];
}

export function learnNoBreakSpaces(targets: readonly string[]): NoBreakSpaces {
  if (targets.filter((line) => NO_BREAK.test(line)).length <= FEWEST_LINES * targets.length) return {};
  const votes = new Votes();
  const seen = new Map<string, string[]>();
  for (const line of targets) {
    const parts = line.split(ANY_SPACE);
    for (let at = 1; at < parts.length; at += 2) {
      for (const context of contextsOf(parts[at - 1], parts[at + 1])) {
        votes.add(context, parts[at] !== ' ');
        if (parts[at] !== ' ') (seen.get(context) ?? seen.set(context, []).get(context))?.push(parts[at]);
      }
    }
  }
  return Object.fromEntries(
    votes.won().flatMap((context) => {
      const spaces = seen.get(context)?.sort() ?? [];
      // Once after a word may be an accident. The middle one of the sorted spaces is the majority's.
      return spaces.length < 2 && /^\p{L}/u.test(context) ? [] : [[context, spaces[spaces.length >> 1]]];
    }),
  );
}

export function noBreakSpaces(spaces: NoBreakSpaces): TypographyRule | undefined {
  if (Object.keys(spaces).length === 0) return undefined;
  return (words) =>
    words.forEach((word, at) => {
      // A gap may hold marks that were restored.
      const parts = ((words[at - 1]?.text ?? '').split(' ').at(-1) + word.gap + word.text).split(' ');
      let nth = 0;
      word.gap = word.gap.replaceAll(' ', () => {
        const contexts = contextsOf(parts[nth], parts[++nth]);
        return contexts.map((context) => spaces[context]).find(Boolean) ?? ' ';
      });
    });
}
