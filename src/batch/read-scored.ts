/** Reads translations and their references, as lines or as documents of any format. */
import { UserError } from '../base/errors.ts';
import { type DocumentFormat, isBilingual, isKeyed } from '../documents/index.ts';
import { targetOf } from '../documents/pairing/by-key.ts';
import { messageOf, proseOf } from '../documents/pairing/passages.ts';
import { type PairFormat, segmentsOf } from '../documents/pairing/read.ts';
import { type KeyedText, matchVersions } from '../documents/pairing/versions.ts';
import { formatOf } from '../formats/corpora/bilingual.ts';
import { corpusLanguages, placedPairsOf, readLargeCorpora } from '../formats/corpora/index.ts';
import { counted } from '../formats/corpora/sides.ts';
import { readAlignedLines, readSegments, refuseRepeatedInput } from '../io/aligned-lines.ts';
import { readDocumentBytes } from '../io/document-file.ts';
import { inputName, type ReadOptions } from '../io/text-file.ts';
import { formatOfFile } from './file-format.ts';

export interface ScoredOptions extends ReadOptions {
  /** The translations' language, which picks them from a file that holds several. */
  language?: string;
  /** For all the files, in place of what their extensions say. */
  inputFormat?: PairFormat;
  note?: (message: string) => void;
}

/** Drafts count, since a machine's translations are marked so. A source is the key of its translation. */
async function readTargets(path: string, { language, encoding }: ScoredOptions): Promise<KeyedText[]> {
  const languages = await corpusLanguages([path], { to: language, encoding }).catch((error: unknown) => {
    if (!(error instanceof UserError) || !/--from/.test(error.message)) throw error;
    throw new UserError(
      `${path} does not show which of its texts are the translations. Give their --language, in a file of two languages`,
    );
  });
  const corpora = await readLargeCorpora([path], { ...languages, encoding, placed: 'all' });
  return corpora.flatMap(placedPairsOf).map(({ source, target }) => ({ key: source, text: target }));
}

async function readVersion(
  path: string,
  format: DocumentFormat | undefined,
  options: ScoredOptions,
): Promise<KeyedText[]> {
  const { language, encoding } = options;
  if (!format) return Array.from(await readSegments(path, options), (text) => ({ text }));
  if (format !== 'po' && isBilingual(format) && formatOf(path)) return readTargets(path, options);
  if (format === 'xcstrings' && !language)
    throw new UserError(`${path} may hold many languages. Choose one with --language`);
  const file = { name: inputName(path), bytes: await readDocumentBytes(path) };
  const all = await segmentsOf(file, format, { to: format === 'xcstrings' ? language : '', encoding });
  return all
    .filter(({ locked }) => !locked)
    .map((segment) => {
      const { key, source, target = [] } = segment;
      if (isBilingual(format)) return { key, text: targetOf(segment, target).text };
      if (isKeyed(format)) return { key, text: messageOf(segment).text };
      // Only the keys of verses are the same in every translation.
      return { key: format === 'usfm' ? key : undefined, text: proseOf(source) };
    });
}

export async function readScored(
  systemPaths: string[],
  referencePaths: string[],
  options: ScoredOptions,
): Promise<{ systems: string[][]; references: string[][] }> {
  const paths = [...referencePaths, ...systemPaths];
  refuseRepeatedInput(paths);
  const { inputFormat } = options;
  const formats = await Promise.all(
    paths.map(async (path) => (inputFormat === 'text' ? undefined : (inputFormat ?? formatOfFile(path)))),
  );
  if (!formats.some(Boolean)) {
    const systems = (await readAlignedLines([...systemPaths, ...referencePaths], options)).map((lines) => [
      ...lines,
    ]);
    return { references: systems.splice(systemPaths.length), systems };
  }
  const versions: KeyedText[][] = [];
  for (const [at, path] of paths.entries()) versions.push(await readVersion(path, formats[at], options));
  const empty = paths.find((_, at) => !versions[at].some(({ text }) => text));
  if (empty) throw new UserError(`${inputName(empty)} holds no translated text`);

  const { by, texts } = matchVersions(versions);
  const [first] = texts;
  // A message that the reference leaves untranslated has nothing to be scored against.
  const scored = texts.map((own) => own.filter((_, at) => by !== 'key' || first[at]));
  options.note?.(`Scoring ${counted(scored[0].length, 'segment')}, matched by ${by}`);
  for (const [at, path] of paths.entries()) {
    const lacking = scored[at].filter((text, nth) => !text && scored[0][nth]).length;
    if (by === 'key' && lacking === scored[0].length)
      throw new UserError(
        `${inputName(path)} and ${inputName(paths[0])} share no key. Give translations of one file`,
      );
    if (lacking > 0 && by === 'key') options.note?.(`${inputName(path)} lacks ${lacking} of them`);
  }
  const systems = scored.splice(referencePaths.length);
  return { systems, references: scored.map((own) => own.map((text, at) => text || scored[0][at])) };
}
