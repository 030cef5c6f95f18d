/** Which files a job has, and where the translation of each belongs. */
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { Document, DocumentOptions } from '../../documents/document.ts';
import { type DocumentFormat, documentFormatOf, extractDocument, loadFormat } from '../../documents/index.ts';
import { extract as extractLines } from '../../documents/prose/lines.ts';
import { extensionOf, refuseStructured } from '../../documents/unknown-files.ts';
import { counted, listed } from '../../formats/corpora/sides.ts';
import { isFolder } from '../../formats/corpora/stems.ts';
import { readDocumentBytes } from '../../io/document-file.ts';
import { filesUnder } from '../../io/folders.ts';
import { recordPath } from '../../store/translation-record.ts';
import { formatOfFile, TO_INSIST } from '../file-format.ts';

export interface Place {
  source: string;
  out: string;
  /** It was found in a folder, and not named. */
  isFound: boolean;
}

const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

/** A template's translation is a catalogue. */
const translatedName = (name: string): string => name.replace(/\.pot$/i, '.po');

/** Whether `out` is a folder for translations, and not the one file. */
export const takesFolder = (inputs: readonly string[], out: string): boolean =>
  inputs.length > 1 ||
  isFolder(inputs[0]) ||
  (inputs[0] !== '-' && (isFolder(out) || out.endsWith('/') || out.endsWith(sep)));

function placesIn(folder: string, out: string, root: string): Place[] {
  const [from, to] = [folder, root].map((path) => join(realPath(path), sep));
  if (from === to) throw new UserError(`${root} is the folder of the sources. Give the translations another`);
  const files = filesUnder(folder)
    .sort()
    .map((source) => ({ source, name: relative(folder, source) }));
  const names = new Set(files.map(({ name }) => translatedName(name)));
  const depth = relative(from, to).split(sep).length;
  // `docs/de` may lie in `docs`, and so may `docs/fr`, whose files are known by their records.
  const isEarlierOutput = ({ source, name }: (typeof files)[number]): boolean =>
    (from + name).startsWith(to) ||
    (names.has(name.split(sep).slice(depth).join(sep)) && existsSync(recordPath(source)));
  return files
    .filter((file) => !(to.startsWith(from) && isEarlierOutput(file)))
    .map(({ source, name }) => ({ source, out: join(out, translatedName(name)), isFound: true }));
}

/** One folder's contents go in `out`. Of several inputs, each keeps its name there. */
export function placesOf(inputs: readonly string[], out: string): Place[] {
  if (!takesFolder(inputs, out)) return [{ source: inputs[0], out, isFound: false }];
  if (out === '-') throw new UserError('give --out a folder for the translations');
  if (documentFormatOf(out) === 'xliff' && !isFolder(out))
    throw new UserError(
      `${out} would be a job, which is made from one document. Give one, or a folder as --out`,
    );
  if (inputs.includes('-')) throw new UserError('standard input has no name. Give it alone');
  if (existsSync(out) && !isFolder(out))
    throw new UserError(`${out} is a file, but the translations of several files need a folder`);
  return inputs.flatMap((source) => {
    const named = join(out, translatedName(basename(resolve(source))));
    if (!isFolder(source)) return { source, out: named, isFound: false };
    return placesIn(source, inputs.length > 1 ? named : out, out);
  });
}

/** Throws if a translation would replace another, or a source. */
export function refuseClashes(places: Place[]): void {
  const sources = new Set(places.map(({ source }) => realPath(source)));
  const taken = new Map<string, string>();
  for (const { source, out } of places.length > 1 ? places : []) {
    const path = realPath(out);
    if (sources.has(path)) throw new UserError(`writing ${out} would replace an input. Choose another --out`);
    const rival = taken.get(path);
    if (rival)
      throw new UserError(`${rival} and ${source} would both be written to ${out}. Translate them apart`);
    taken.set(path, source);
  }
}

/** Nothing for a file in a folder that is not known to be text. */
export async function formatAt({
  source,
  isFound,
}: Omit<Place, 'out'>): Promise<DocumentFormat | 'text' | undefined> {
  return (await formatOfFile(source)) ?? (!isFound || extensionOf(source) === 'txt' ? 'text' : undefined);
}

/** Unless the user has `named` its format, a text that looks like a document is refused. */
export async function readPlace(
  { source }: Pick<Place, 'source'>,
  format: DocumentFormat | 'text',
  named: boolean,
  options: DocumentOptions,
): Promise<{ bytes: Buffer; document: Document }> {
  const bytes = await readDocumentBytes(source);
  if (format !== 'text') return { bytes, document: await extractDocument(bytes, format, options) };
  if (!named) refuseStructured(options.name, bytes, { from: options.from, toInsist: TO_INSIST });
  return { bytes, document: extractLines(bytes, options) };
}

/** Whether the output is a job for a CAT tool, and no translated file. */
export const isJob = (source: string, out: string): boolean =>
  documentFormatOf(out) === 'xliff' && documentFormatOf(source) !== 'xliff';

/** Whether it is a resource file without words. A copy of Android's `colors.xml` would hide later changes to that. */
export async function isMute(format: DocumentFormat, { segments }: Document): Promise<boolean> {
  return 'graft' in (await loadFormat(format)) && segments.every(({ locked }) => locked);
}

/** Names the files that were left out of a job on `inputs`, and throws if that is all of them. */
export function reportSkipped(
  skipped: string[],
  total: number,
  inputs: string[],
  note: DocumentOptions['note'],
): void {
  if (skipped.length === total)
    throw new UserError(
      `there is nothing that can be translated in ${listed(inputs, 3)}${total > 0 ? `, only ${listed(skipped, 3)}` : ''}`,
    );
  if (skipped.length > 0)
    note?.(
      `Left out ${counted(skipped.length, 'file')} with no known format or no text: ${listed(skipped, 20)}`,
    );
}

/** The nearest folder above `out` that exists, or the working folder for standard output and devices. */
export function folderAround(out: string): string {
  if (out.startsWith('/dev/')) return '.';
  const folder = dirname(out);
  return existsSync(folder) || folder === out ? folder : folderAround(folder);
}
