/** Which file translates which. */
import { readFileSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { documentFormatOf } from '../../../documents/index.ts';
import { type Languages, nameReader } from './names.ts';

export type PathPair = readonly [original: string, translation: string];

/** Files, and the folder that their names are counted from. */
export interface Listing {
  root: string;
  files: string[];
}

export interface Matches {
  pairs: PathPair[];
  /** The files that found no partner, or more than one. */
  single: string[];
}

/** Paratext puts a project's name in those of its files, so they go by the book that they hold. */
const bookOf = (path: string): string | undefined =>
  documentFormatOf(path) === 'usfm'
    ? /\\id\s+(\w{3})\b/.exec(readFileSync(path, 'latin1'))?.[1].toUpperCase()
    : undefined;

function byKey(files: Iterable<string>, keyOf: (path: string) => string | undefined): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of files) {
    const key = keyOf(path);
    if (key !== undefined) groups.set(key, [...(groups.get(key) ?? []), path]);
  }
  return groups;
}

/** The two listings may be of one folder, or one may lie in the other. Then names tell the sides apart. */
export function matchFiles(originals: Listing, translations: Listing, languages: Languages): Matches {
  const read = nameReader(languages);
  const listings = [originals, translations];
  const nameOf = (side: number, path: string): string => relative(listings[side].root, path);
  const fitOf = (side: number, path: string): number => {
    const { from, to } = read(nameOf(side, path)).fits;
    return side === 0 ? from - to : to - from;
  };
  const [left, right] = listings.map(({ files }) => new Set(files.map((path) => realpathSync(path))));
  const depths = listings.map(({ root }) => resolve(root).length);
  const belongs = (side: number, path: string): boolean => {
    if (![right, left][side].has(realpathSync(path))) return true;
    if (depths[0] !== depths[1]) return depths[side] > depths[1 - side];
    return side === 0 ? fitOf(0, path) >= 0 : fitOf(1, path) > 0;
  };
  const free = listings.map(({ files }, side) => new Set(files.filter((path) => belongs(side, path))));

  const keys: ((name: string, path: string) => string | undefined)[] = [
    (_, path) => bookOf(path),
    (name) => name.normalize(),
    (name) => read(name).bare,
    (name) => read(name.replace(/\.\w+$/, '')).bare,
  ];
  const pairs: PathPair[] = [];
  for (const keyOf of keys) {
    const groups = free.map((files, side) => byKey(files, (path) => keyOf(nameOf(side, path), path)));
    for (const key of groups[0].keys()) {
      // Of `de` and `de-AT`, the one that was asked for.
      const best = groups.map((own, side) => {
        const rivals = own.get(key) ?? [];
        const most = Math.max(...rivals.map((path) => fitOf(side, path)));
        return rivals.filter((path) => fitOf(side, path) === most);
      });
      if (best.some(({ length }) => length !== 1)) continue;
      pairs.push([best[0][0], best[1][0]]);
      best.forEach(([path], side) => free[side].delete(path));
    }
  }
  return {
    pairs: pairs.sort(([one], [other]) => (one < other ? -1 : 1)),
    single: free.flatMap((files) => [...files]),
  };
}
