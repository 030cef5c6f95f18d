/** A folder of bilingual files as one corpus. */
import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { filesUnder } from '../../io/folders.ts';
import { addFile, type Format, formatOf } from './bilingual.ts';
import { PairCollector } from './pairs.ts';
import { type CorpusOptions, counted, listed, OtherLanguagesError, type Sides } from './sides.ts';
import { isFile, sideFilesIn } from './stems.ts';

/** In order of name, without second links to a file or the compiled copy of a catalogue. */
export function bilingualFilesIn(folder: string): string[] {
  const paths = new Set(
    filesUnder(folder)
      .sort()
      .filter((path) => formatOf(path) && isFile(path)),
  );
  const seen = new Set<string>();
  return [...paths].filter((path) => {
    const isCompiledCopy = /\.g?mo$/.test(path) && paths.has(path.replace(/\.g?mo$/, '.po'));
    return !isCompiledCopy && seen.size < seen.add(realpathSync(path)).size;
  });
}

export async function readFolder(
  folder: string,
  options: CorpusOptions,
): Promise<Sides & { files: string[] }> {
  // Its stems are not taken together: they usually include the dev and test sets.
  const stem = sideFilesIn(folder, options).at(-1)?.stem;
  if (stem) throw new UserError(`${folder} is a folder. Name a corpus in it, such as ${stem}`);
  const pairs = new PairCollector(options);
  const files: string[] = [];
  let refusal: Error | undefined;
  for (const path of bilingualFilesIn(folder)) {
    try {
      await addFile(pairs, path, formatOf(path) as Format, options);
      files.push(path);
    } catch (error) {
      if (!(error instanceof OtherLanguagesError)) throw error;
      refusal ??= error;
    }
  }
  if (files.length === 0) {
    const wanted = `TMX, XLIFF, PO, MO, CSV, TSV or xlsx file in ${options.from} and ${options.to}`;
    throw new UserError(
      `the folder ${folder} has no ${wanted}${refusal ? `. ${refusal.message}` : '. Give folders of documents as --original and --translation'}`,
    );
  }
  const used = new Set(files);
  const others = filesUnder(folder).filter((path) => !used.has(path));
  if (others.length > 0) {
    const names = listed(
      others.sort().map((path) => relative(folder, path)),
      3,
    );
    options.note?.(
      `${folder}: read ${counted(files.length, 'file')}; left out copies, other languages and other formats: ${names}`,
    );
  }
  pairs.report(folder);
  return { files, source: pairs.source, targets: pairs.targets, placed: pairs.placed, labels: pairs.labels };
}
