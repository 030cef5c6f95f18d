/** Finds the files of a folder of counts: 1gms/vocab.gz, 1gms/total, 2gms/2gm-0000.gz and so on. */
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { errorAt, UserError } from '../../base/errors.ts';
import { splitWords } from '../../lm/split-words.ts';
import { fileError } from '../../io/file-errors.ts';
import { readAllLines } from '../../io/lines.ts';

export interface Web1tFiles {
  total?: string;
  /** For each length of n-gram, from 1. */
  counts: string[][];
}

/** The corpus is distributed with its counts under data/. */
const findRoot = (path: string): string | undefined =>
  [path, join(path, 'data')].find((root) => existsSync(join(root, '1gms')));

export const isWeb1tFolder = (path: string): boolean => findRoot(path) !== undefined;

const plainName = (name: string): string => name.toLowerCase().replace(/\.gz$/, '');

/** Paths by name without .gz, so that a file unpacked beside its original is read once. */
async function list(folder: string): Promise<Map<string, string>> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw fileError(error, 'read', folder);
  });
  return new Map(names.sort().map((name) => [plainName(name), join(folder, name)]));
}

async function ngramFiles(folder: string, length: number): Promise<string[]> {
  const paths = await list(folder);
  const index = paths.get(`${length}gm.idx`);
  if (index) {
    // Its n-grams go unused, so any encoding will do.
    (await readAllLines(index, { encoding: 'windows-1252' })).forEach((line, at) => {
      const name = splitWords(line).at(0);
      if (name && !paths.has(plainName(name))) throw errorAt(index, at + 1, `the file ${name} is missing`);
    });
  }
  const pattern = new RegExp(`^${length}gm-(\\d+)$`);
  const parts = Array.from(paths, ([name, path]) => ({ path, number: Number(pattern.exec(name)?.[1]) }))
    .filter(({ number }) => number >= 0)
    .sort((a, b) => a.number - b.number);
  if (parts.length === 0) throw new UserError(`${folder} has no count file, such as ${length}gm-0000.gz`);
  const afterGap = parts.find(({ number }, at) => number > parts[0].number + at);
  if (afterGap) throw new UserError(`the count file before ${afterGap.path} is missing`);
  return parts.map(({ path }) => path);
}

/** Up to n-grams of `order` words, or the longest that the folder has. */
export async function findWeb1tFiles(folder: string, order: number): Promise<Web1tFiles> {
  const root = findRoot(folder) ?? folder;
  const names = await list(root);
  const unigrams = isWeb1tFolder(folder) ? await list(join(root, '1gms')) : undefined;
  // The second holds the same lines, sorted by count.
  const words = unigrams?.get('vocab') ?? unigrams?.get('vocab_cs');
  if (!words) throw new UserError(`${folder} has no 1gms/vocab.gz, which a folder of Web 1T counts needs`);
  const longest = Math.max(...Array.from(names.keys(), (name) => Number(/^(\d+)gms$/.exec(name)?.[1] ?? 0)));
  const counts = [[words]];
  for (let length = 2; length <= Math.min(order, longest); length++) {
    counts.push(await ngramFiles(join(root, `${length}gms`), length));
  }
  return { total: unigrams?.get('total'), counts };
}
