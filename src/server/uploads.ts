import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { UserError } from '../base/errors.ts';

/** The longest that file systems take. */
const NAME_BYTES = 255;
const folders = new Set<string>();

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  folders.delete(folder);
}
process.on('exit', () => folders.forEach(remove));

/** A name that stays inside a folder. Its extension and language code are kept, for they say how to read it. */
export function plainName({ name }: { name: string }): string {
  const plain = name.replace(/^.*[/\\]/s, '').replace(/[\p{Cc}<>:"|?*]/gu, '_');
  if (/^\.*$/.test(plain) || Buffer.byteLength(plain) > NAME_BYTES)
    throw new UserError(`a file needs a name, of at most ${NAME_BYTES} bytes`);
  return plain;
}

function refuseRepeated(names: string[]): string[] {
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated) throw new UserError(`two files are named ${repeated}. Rename one`);
  return names;
}

/** The same for files whose names have folders in them, as those of a dropped folder do. */
export function plainPaths(files: File[]): string[] {
  const partsOf = ({ name }: File): string[] => name.split(/[/\\]/).filter((part) => !/^\.*$/.test(part));
  return refuseRepeated(
    files.map(
      (file) =>
        partsOf(file)
          .map((name) => plainName({ name }))
          .join('/') || plainName(file),
    ),
  );
}

export interface Uploads {
  folder: string;
  paths: string[];
  /** A message with the files' own names in place of their paths. */
  tidy: (message: string) => string;
}

/** Puts files in a private folder for as long as `use` runs, because our readers take paths. */
export async function withUploads<T>(
  files: File[],
  use: (uploads: Uploads) => Promise<T>,
  names = files.map(plainName),
): Promise<T> {
  refuseRepeated(names);
  const folder = await mkdtemp(join(tmpdir(), 'tsuji-'));
  folders.add(folder);
  const tidy = (message: string): string => message.replaceAll(folder + sep, '');
  try {
    const paths = names.map((name) => join(folder, name));
    for (const [at, file] of files.entries()) {
      await mkdir(dirname(paths[at]), { recursive: true });
      await writeFile(paths[at], Buffer.from(await file.arrayBuffer()));
    }
    return await use({ folder, paths, tidy });
  } catch (error) {
    if (error instanceof UserError) error.message = tidy(error.message);
    throw error;
  } finally {
    remove(folder);
  }
}
