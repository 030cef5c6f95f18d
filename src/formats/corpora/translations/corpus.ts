/** Originals and translations among the arguments of `train` and `learn`. */
import { basename, dirname } from 'node:path';
import { UserError } from '../../../base/errors.ts';
import { PackedLines } from '../../../base/lines.ts';
import { confirmedFormatOf, documentFormatOf, isBilingual } from '../../../documents/index.ts';
import { readWhole } from '../../../io/text-file.ts';
import { LabelList } from '../../../memory/labels.ts';
import { labelOf } from '../../../memory/pairs.ts';
import { formatOf, readBilingual } from '../bilingual.ts';
import { type CorpusOptions, fileName, listed, type PlacedPair, type Sides } from '../sides.ts';
import { isFile } from '../stems.ts';
import {
  corpusFormatOf,
  countLeftOut,
  findPairs,
  leaningsOf,
  listingOf,
  matchListings,
  pairPaths,
} from './index.ts';
import type { PathPair } from './match.ts';
import { nameReader } from './names.ts';

export interface TranslatedFiles {
  /** Documents, resource files or folders of them. The nth goes with the nth of `translation`. */
  original?: string | string[];
  translation?: string | string[];
}

export function givenPairs({ original = [], translation = [] }: TranslatedFiles): PathPair[] {
  const [originals, translations] = [[original].flat(), [translation].flat()];
  if (originals.length !== translations.length)
    throw new UserError(
      `give one --translation for each --original, not ${translations.length} for ${originals.length}`,
    );
  return originals.map((path, at) => [path, translations[at]]);
}

/** The format of a file that is a document but no corpus. `dev.ts` is lines of Tsonga. */
function structureOf(path: string): ReturnType<typeof documentFormatOf> {
  const name = path.replace(/\.gz$/i, '');
  if (!documentFormatOf(name) || formatOf(path) || !isFile(path)) return undefined;
  // Where gzip hides the first bytes, an extension that may be a language's is taken for one.
  return confirmedFormatOf(name, readWhole(path));
}

export const isDocument = (path: string): boolean => structureOf(path) !== undefined;

/** Documents that were given as a corpus's sides. Two are taken in order, unless their names show the reverse. */
function pairsAmong(documents: string[], options: CorpusOptions): PathPair[] {
  const whole = documents.filter((path) => isBilingual(structureOf(path)));
  const sides = documents.filter((path) => !whole.includes(path));
  const pairs = whole.map((path): PathPair => [path, path]);
  if (sides.length === 0) return pairs;
  const advice = 'Give each --original with its --translation';
  if (sides.length === 1)
    throw new UserError(
      `${sides[0]} is read as a document that holds one language. Give its translation too, or a corpus such as TMX or TSV`,
    );
  const read = nameReader(options);
  if (sides.length > 2) {
    const all = listingOf(sides);
    if (!sides.some((path) => read(path).fits.to > 0))
      throw new UserError(`the names ${listed(sides, 3)} do not show which are in ${options.to}. ${advice}`);
    return [...pairs, ...matchListings(all, all, listed(sides, 3), options)];
  }
  const [one, other] = sides;
  const own = leaningsOf([one, other], options);
  // Where nothing tells them apart, their folder may still say that they are in one language.
  const folders = sides.map((path) => read(basename(dirname(path))).fits).map(({ from, to }) => from - to);
  const [first, second] = own.some(Boolean) ? own : folders;
  if (first * second > 0)
    throw new UserError(
      `by their names, ${one} and ${other} are both in ${first > 0 ? options.from : options.to}. ${advice}`,
    );
  return [...pairs, first < second ? [other, one] : [one, other]];
}

type Corpus = Sides & { name: string; files: string[] };

async function readPaired(paths: PathPair[], options: CorpusOptions): Promise<Corpus> {
  const { from, to, encoding, note } = options;
  const pairings = await pairPaths(paths, { from, to, encoding, note });
  options.onLeftOut?.(countLeftOut(pairings));
  const [source, target, labels] = [new PackedLines(), new PackedLines(), new LabelList()];
  const placed: PlacedPair[] | undefined = options.placed && [];
  for (const { translation: file, pairs } of pairings) {
    for (const pair of pairs) {
      source.push(pair.source);
      target.push(pair.target);
      labels.push(labelOf({ ...pair, file: fileName(file) }));
      placed?.push({ file, line: pair.targetLine, source: pair.source, target: pair.target });
    }
  }
  const files = paths.flat();
  return { name: listed(new Set(files), 3), files, source, targets: [target], labels, placed };
}

/** The corpora that the `documents` and the `given` pairs make. */
export async function readTranslations(
  documents: string[],
  given: PathPair[],
  options: CorpusOptions,
): Promise<Corpus[]> {
  let paths = pairsAmong(documents, options);
  for (const pair of given) paths = paths.concat(await findPairs(pair, options));
  const corpora: Corpus[] = [];
  for (const [, path] of paths) {
    const format = corpusFormatOf(path);
    if (format) corpora.push({ name: path, files: [path], ...(await readBilingual(path, format, options)) });
  }
  const others = paths.filter(([, path]) => !corpusFormatOf(path));
  return others.length > 0 ? [...corpora, await readPaired(others, options)] : corpora;
}
