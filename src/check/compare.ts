import type { Range } from '../text/tokens/token.ts';
import type { Finding } from './check.ts';

/** Something that a translation must keep. Those with one key count as the same. */
export interface Item {
  key: string;
  text: string;
  range: Range;
}

const LONGEST_SHOWN = 60;

/** For a message: on one line, and short. */
export function shown({ text }: { text: string }): string {
  const letters = Array.from(text.slice(0, 4 * LONGEST_SHOWN).replace(/[\s\p{Cc}]+/gu, ' '));
  return letters.length > LONGEST_SHOWN ? `${letters.slice(0, LONGEST_SHOWN).join('')}…` : letters.join('');
}

/** The items that are left when each of `others` has cancelled one with its key. */
export function surplus<T extends { key: string }>(
  items: readonly T[],
  others: readonly { key: string }[],
): T[] {
  const counts = new Map<string, number>();
  for (const { key } of others) counts.set(key, (counts.get(key) ?? 0) + 1);
  return items.filter(({ key }) => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count <= 0;
  });
}

export const distinct = <T extends Item>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [item.key, item])).values(),
];

/** A lost item and an added one are taken for one that has changed. `noun` is what a message calls them. */
export function describeChanges(noun: string, lost: readonly Item[], added: readonly Item[]): Finding[] {
  return [
    ...lost.map((item, at): Finding => {
      const other = added.at(at);
      return other
        ? {
            message: `The ${noun} ${shown(item)} has become ${shown(other)}`,
            sourceRange: item.range,
            targetRange: other.range,
          }
        : { message: `The ${noun} ${shown(item)} is missing`, sourceRange: item.range };
    }),
    ...added.slice(lost.length).map((item) => ({
      message: `The ${noun} ${shown(item)} is not in the source`,
      targetRange: item.range,
    })),
  ];
}

/** What is lost, changed, added or repeated. */
export function compareItems(noun: string, source: readonly Item[], target: readonly Item[]): Finding[] {
  const [lost, added] = [surplus(source, target), surplus(target, source)];
  const keys = new Set(source.map(({ key }) => key));
  const repeated = new Set(added.slice(lost.length).filter(({ key }) => keys.has(key)));
  return [
    ...describeChanges(
      noun,
      lost,
      added.filter((item) => !repeated.has(item)),
    ),
    ...Array.from(repeated, (item) => ({
      message: `The ${noun} ${shown(item)} comes more often than in the source`,
      targetRange: item.range,
    })),
  ];
}
