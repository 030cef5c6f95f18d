/** Files named STEM.LANGUAGE, with a reference's number and .gz after that if need be. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { isLanguageCode, preferExact, sideOfCode } from './language-labels.ts';
import type { CorpusOptions, Side } from './sides.ts';

export interface SideFile {
  path: string;
  stem: string;
  code: string;
  side: Side;
  reference: number | undefined;
}

/** `mo` is also an old code for Romanian, but a .mo file is a catalogue. */
const splitName = (path: string): RegExpExecArray | null =>
  /^(.+)\.(?!mo$)([a-z][\w-]*)(?:\.(\d+))?$/is.exec(path.replace(/\.gz$/i, ''));

export function parseSideFile(path: string, options: CorpusOptions): SideFile | undefined {
  const parts = splitName(path);
  const side = parts && sideOfCode(parts[2], options);
  if (!side) return undefined;
  return { path, stem: parts[1], code: parts[2], side, reference: parts[3] ? Number(parts[3]) : undefined };
}

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

export const isFile = (path: string): boolean => path === '-' || (existsSync(path) && !isFolder(path));

/** Completing a name in the shell stops after the dot. */
export const stemOf = (path: string): string => path.replace(/(?<=[^./])\.$/, '');

const pathsIn = (folder: string): string[] =>
  isFolder(folder)
    ? readdirSync(folder)
        .sort()
        .map((name) => join(folder, name))
    : [];

/** The language codes in the name of a file, or in those of a stem's files. */
export function codesInNames(path: string): string[] {
  const stem = join(stemOf(path));
  const named = isFile(path)
    ? [splitName(path)]
    : pathsIn(dirname(stem))
        .map(splitName)
        .filter((parts) => parts?.[1] === stem);
  return named.flatMap((parts) => (parts && isLanguageCode(parts[2]) ? parts[2] : []));
}

export function sideFilesIn(folder: string, options: CorpusOptions): SideFile[] {
  return pathsIn(folder).flatMap((path) => parseSideFile(path, options) ?? []);
}

/** The source, then the references in order, from files that share a stem. */
export function chooseFiles(stem: string, files: SideFile[], options: CorpusOptions): string[] {
  return (['from', 'to'] as const).flatMap((side) => {
    const code = options[side];
    const ofSide = files.filter((file) => file.side === side);
    const found = preferExact(ofSide, (file) => file.code, code);
    if (found.length === 0) {
      throw new UserError(
        `found ${files[0].path} but no ${stem}.${code}. Check --${side}, or name both files`,
      );
    }
    const numbers = new Set(found.map((file) => file.reference));
    const areReferences = side === 'to' && numbers.size === found.length && !numbers.has(undefined);
    if (found.length > 1 && !areReferences) {
      const rivals = found.map((file) => file.path).join(' and ');
      throw new UserError(
        `${rivals} could each be the ${code} side. Name the two files to use, or move one away`,
      );
    }
    return found.sort((one, other) => (one.reference ?? 0) - (other.reference ?? 0)).map((file) => file.path);
  });
}

/** Nothing if `stem` is only a folder. */
export function filesOfStem(stem: string, options: CorpusOptions): string[] | undefined {
  const own = join(dirname(stem), basename(stem));
  const files = sideFilesIn(dirname(stem), options).filter((file) => file.stem === own);
  if (files.length > 0) return chooseFiles(stem, files, options);
  if (isFolder(stem)) return undefined;
  const { from, to } = options;
  throw new UserError(`cannot find the corpus ${stem}: no such file, nor ${stem}.${from} and ${stem}.${to}`);
}
