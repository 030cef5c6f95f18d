/** A person may edit a translation's codes. Styles may come and go, but the rest must still make a sound file. */
import type { Item } from './pieces.ts';

const fieldWalls = (items: Item[]): Item[] =>
  items.filter(({ role, label }) => role === 'wall' && label === 'field');

/** The first tag of an element that does not nest. */
export function findCrossing(items: Item[]): Item | undefined {
  const open: Item[] = [];
  for (const item of items.filter(({ isTag }) => isTag)) {
    if (item.role === 'open') open.push(item);
    else if (open.pop()?.name !== item.name) return item;
  }
  return open.at(0);
}

/** The first end of a field or a range that now comes before its start. */
function findReversed(source: Item[], translation: Item[]): Item | undefined {
  const lone = (items: Item[]): Item[] => {
    const depths = new Map<string | undefined, number>();
    return items.filter(({ role, name }) => {
      const depth = (depths.get(name) ?? 0) + Number(role === 'open') - Number(role === 'close');
      depths.set(name, Math.max(depth, 0));
      return depth < 0;
    });
  };
  const startsEarlier = new Set(lone(source));
  return lone(translation).find((item) => !startsEarlier.has(item));
}

/** What is wrong with the items of a translation, if anything. */
export function findMisfit(source: Item[], translation: Item[]): { item: Item; problem: string } | undefined {
  const seen = new Set<Item>();
  const repeated = translation.find((item) => seen.size === seen.add(item).size);
  if (repeated) return { item: repeated, problem: 'repeats' };
  const lost = source.find((item) => !seen.has(item));
  if (lost) return { item: lost, problem: 'lacks' };
  const walls = fieldWalls(source);
  const misplaced =
    findCrossing(translation) ??
    findReversed(source, translation) ??
    fieldWalls(translation).find((wall, at) => wall !== walls[at]);
  return misplaced && { item: misplaced, problem: 'misplaces' };
}
