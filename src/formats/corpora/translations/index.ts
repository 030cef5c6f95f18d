/** Originals and their translations, as files or folders, made into a corpus. See docs/pairing.md. */
import { existsSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { UserError } from '../../../base/errors.ts';
import { documentFormatOf } from '../../../documents/index.ts';
import type { FilePair, LeftOut, Pairing, PairOptions } from '../../../documents/pairing/index.ts';
import { refuseRepeatedInput } from '../../../io/aligned-lines.ts';
import { readDocumentBytes } from '../../../io/document-file.ts';
import { filesUnder } from '../../../io/folders.ts';
import { expandPatterns } from '../../../io/patterns.ts';
import { inputName } from '../../../io/text-file.ts';
import { unzippedExtension, type Format, formatOf, readBilingual } from '../bilingual.ts';
import { sideOfCode, spelling } from '../language-labels.ts';
import { counted, listed } from '../sides.ts';
import { isFile, isFolder } from '../stems.ts';
import { type Listing, matchFiles, type PathPair } from './match.ts';
import { differences, languageIn, type Languages, nameReader } from './names.ts';
import { unreviewedIn } from './unreviewed.ts';

export interface PairFilesOptions extends Omit<PairOptions, 'from' | 'to'>, Partial<Languages> {
  /** Hears what was paired and left out. */
  note?: (message: string) => void;
}

export interface FilePairing extends Pairing {
  original: string;
  translation: string;
}

const TO_REVIEW =
  "The machine's translations count once they are changed, or accepted with tsuji check --accept";

type Options = PairFilesOptions & Languages;

/** Completes `from` and `to` from the codes in the names. */
export function languagesOfPair([original, translation]: PathPair, given: Partial<Languages>): Languages {
  const { from = languageIn(original, translation), to = languageIn(translation, original) } = given;
  if (!from || !to)
    throw new UserError(
      `the names ${original} and ${translation} do not show both languages. Give --from and --to`,
    );
  if (spelling(from) === spelling(to))
    throw new UserError(
      `--from and --to are both ${to}. Give the sides different codes, such as src and tgt`,
    );
  return { from, to };
}

/** By their names: positive for a file that is said to be in the source language, negative in the target. */
export function leaningsOf(paths: PathPair, languages: Languages): number[] {
  return differences(...paths)
    .map(nameReader(languages))
    .map(({ fits }) => fits.from - fits.to);
}

/** The deepest folder that holds all the files. */
function commonFolder(files: string[]): string {
  let root = dirname(resolve(files[0]));
  while (root !== dirname(root) && !files.every((path) => resolve(path).startsWith(root + sep)))
    root = dirname(root);
  return root;
}

export const listingOf = (files: string[]): Listing => ({ root: commonFolder(files), files });

async function list(path: string, options: Options): Promise<Listing> {
  const paths = await expandPatterns([path]);
  const missing = paths.find((one) => !existsSync(one));
  if (missing) throw new UserError(`cannot read ${missing}: no such file or folder`);
  const files = paths.flatMap((one) => (isFolder(one) ? filesUnder(one).filter(isFile) : one)).sort();
  if (files.length === 0) throw new UserError(`${path} holds no files`);
  const isReadable = (file: string): boolean =>
    !!documentFormatOf(file) ||
    ['txt', 'text'].includes(unzippedExtension(file)) ||
    !!sideOfCode(unzippedExtension(file), options);
  const others = files.filter((file) => !isReadable(file));
  if (others.length > 0)
    options.note?.(
      `${path}: left out ${counted(others.length, 'file')} of other formats: ${listed(others, 3)}`,
    );
  return { root: isFolder(path) ? path : commonFolder(files), files: files.filter(isReadable) };
}

/** The files that have partners. A note names the others. */
export function matchListings(
  originals: Listing,
  translations: Listing,
  name: string,
  options: Options,
): PathPair[] {
  const { pairs, single } = matchFiles(originals, translations, options);
  if (pairs.length === 0) {
    throw new UserError(
      `${name} have no files whose names match. Name a file and its translation alike but for the language, or give each two as --original and --translation`,
    );
  }
  if (single.length > 0)
    options.note?.(
      `${name}: left out ${counted(single.length, 'file')} without one partner of the same name: ${listed(single, 5)}`,
    );
  return pairs;
}

/** Each path is a file, a folder or a pattern. */
export async function findPairs(paths: PathPair, options: Options): Promise<PathPair[]> {
  const [original, translation] = paths;
  refuseRepeatedInput(paths);
  const [first, second] = leaningsOf(paths, options);
  if (first < 0 && second > 0) {
    throw new UserError(
      `by their names, ${original} is in ${options.to} and ${translation} in ${options.from}. Swap them, or --from and --to`,
    );
  }
  if (paths.every(isFile)) return [paths];
  const originals = await list(original, options);
  const translations = translation === original ? originals : await list(translation, options);
  return matchListings(originals, translations, `${original} and ${translation}`, options);
}

export function countLeftOut(pairings: readonly Pairing[]): Partial<Record<LeftOut['reason'], number>> {
  const counts: Partial<Record<LeftOut['reason'], number>> = {};
  for (const { leftOut } of pairings)
    for (const { reason } of leftOut) counts[reason] = (counts[reason] ?? 0) + 1;
  return counts;
}

const isDraft = ({ reason }: LeftOut): boolean => reason === 'fuzzy' || reason === 'unreviewed';

function summary(pairings: readonly FilePairing[]): string {
  const [{ original, translation }] = pairings;
  const name =
    pairings.length > 1
      ? `${counted(pairings.length, 'file')} and their translations`
      : `${inputName(original)} and ${inputName(translation)}`;
  const ways = listed(new Set(pairings.map((one) => one.by)));
  const pairs = pairings.reduce((total, one) => total + one.pairs.length, 0);
  const reasons = Object.entries(countLeftOut(pairings)).map(
    ([reason, count]) => `${count.toLocaleString('en')} ${reason}`,
  );
  return `${name}: ${counted(pairs, 'pair')} by ${ways}${reasons.length > 0 ? `; left out ${listed(reasons)}` : ''}`;
}

/** A translation such as a PO file holds its sources too, and is read as any corpus is. */
export function corpusFormatOf(path: string): Format | undefined {
  const format = formatOf(path);
  return format && 'units' in format ? format : undefined;
}

async function heldPairs(path: string, options: Options): Promise<Pairing | undefined> {
  const format = options.inputFormat ? undefined : corpusFormatOf(path);
  if (!format) return undefined;
  const { placed = [] } = await readBilingual(path, format, { ...options, placed: 'finished' });
  const pairs = placed
    .filter(({ target }) => target)
    .map(({ source, target, line }) => ({
      source,
      target,
      sourceLine: line,
      targetLine: line,
      confidence: 1,
    }));
  return { by: 'key', pairs, leftOut: [] };
}

export async function pairPaths(paths: readonly PathPair[], options: Options): Promise<FilePairing[]> {
  const held: (Pairing | undefined)[] = [];
  for (const [, translation] of paths) held.push(await heldPairs(translation, options));
  async function* read(): AsyncGenerator<FilePair> {
    const open = async (path: string): Promise<FilePair[0]> => ({
      name: inputName(path),
      bytes: await readDocumentBytes(path),
    });
    for (const [original, translation] of paths.filter((_, at) => !held[at])) {
      const [source, target] = [await open(original), await open(translation)];
      yield [source, { ...target, unreviewed: unreviewedIn(translation, target.bytes, options.to) }];
    }
  }
  const { pairAllDocuments } = await import('../../../documents/pairing/index.ts');
  const found = await pairAllDocuments(read(), options);
  let next = 0;
  const pairings = paths.map(([original, translation], at) => ({
    original,
    translation,
    ...(held[at] ?? found[next++]),
  }));
  const barren = pairings.filter((one) => one.pairs.length === 0 && !one.leftOut.some(isDraft));
  const toReview = countLeftOut(pairings).unreviewed && TO_REVIEW;
  if (!toReview && pairings.every(({ pairs }) => pairs.length === 0))
    throw new UserError(`${summary(pairings)}. Check that one is a translation of the other`);
  options.note?.(summary(pairings) + (toReview ? `. ${toReview}` : ''));
  if (barren.length > 0)
    options.note?.(
      `No pair came from ${listed(
        barren.map((one) => one.translation),
        5,
      )}. Check that each is a translation of its partner`,
    );
  return pairings;
}

/** `tsuji pair`, as the library has it. Each path is a file, a folder or a pattern. */
export async function pairFiles(
  original: string,
  translation: string,
  given: PairFilesOptions = {},
): Promise<FilePairing[]> {
  const options = { ...given, ...languagesOfPair([original, translation], given) };
  const pairings = await pairPaths(await findPairs([original, translation], options), options);
  if (pairings.some(({ pairs }) => pairs.length > 0)) return pairings;
  throw new UserError(`${translation} has no translation that a person has reviewed`);
}
