/** Turns the CORPUS arguments of a command into line-aligned text. */
import { UserError } from '../../base/errors.ts';
import type { PackedLines } from '../../base/lines.ts';
import { structureNamed } from '../../documents/unknown-files.ts';
import { alignLines, readAlignedLines, readSegments, refuseRepeatedInput } from '../../io/aligned-lines.ts';
import { expandPatterns } from '../../io/patterns.ts';
import { LabelList } from '../../memory/labels.ts';
import type { StoredPair } from '../../memory/pairs.ts';
import { unzippedExtension, formatOf, isTsvName, readBilingual, refuseOtherFormat } from './bilingual.ts';
import { readFolder } from './folder.ts';
import { spelling } from './language-labels.ts';
import {
  type CorpusOptions,
  fileName,
  isBlank,
  orderByScript,
  type PlacedPair,
  type Sides,
} from './sides.ts';
import { chooseFiles, filesOfStem, isFile, parseSideFile, type SideFile, stemOf } from './stems.ts';
import { looksLikeTsv, parseTsv } from './tables/tsv.ts';
import { givenPairs, isDocument, readTranslations, type TranslatedFiles } from './translations/corpus.ts';
import { inputName } from '../../io/text-file.ts';

export { corpusLanguages } from './languages.ts';
export { formatTmx } from './units/tmx.ts';
export type { CorpusOptions, TranslatedFiles };

export interface Corpus<Text = PackedLines> extends Sides<Text> {
  /** What messages call it. */
  name: string;
  files: string[];
}

/** A file of one language that still needs its partner. */
interface Half {
  path: string;
  lines: PackedLines;
  label: SideFile | undefined;
}

async function readSides(name: string, files: string[], options: CorpusOptions): Promise<Corpus> {
  const [source, ...targets] = await readAlignedLines(files, options);
  return { name, files, source, targets };
}

async function readFile(
  path: string,
  label: SideFile | undefined,
  options: CorpusOptions,
): Promise<Corpus | Half> {
  const whole = (sides: Sides): Corpus => ({ name: inputName(path), files: [path], ...sides });
  // The rows of a TSV file keep their places, as lines do.
  const format = label || isTsvName(path) ? undefined : formatOf(path);
  if (format) return whole(await readBilingual(path, format, options));
  if (!label) refuseOtherFormat(path);
  const lines = await readSegments(path, options);
  const isTable = !label && (isTsvName(path) || looksLikeTsv(lines));
  return isTable ? whole(await parseTsv(path, lines, options)) : { path, lines, label };
}

function joinHalves(first: Half, second: Half, options: CorpusOptions): Corpus {
  const name = `${inputName(first.path)} and ${inputName(second.path)}`;
  if (first.label && first.label.side === second.label?.side) {
    throw new UserError(
      `${name} are both ${options[first.label.side]}. Give each source file, then its target`,
    );
  }
  const files = [first.path, second.path];
  const [extension, otherExtension] = files.map(unzippedExtension);
  const structure = extension === otherExtension && !first.label && structureNamed(extension);
  if (structure)
    throw new UserError(
      `${name} are each ${structure}, whose lines are no sentences. Convert them to XLIFF or PO with a tool such as Okapi. To read them by line, name them .txt`,
    );
  const [one, other] = alignLines(files, [first.lines, second.lines]);
  const reversed =
    first.label || second.label
      ? first.label?.side === 'to' || second.label?.side === 'from'
      : orderByScript(one, other, options).source === other;
  if (reversed) return { name, files: files.reverse(), source: other, targets: [one] };
  return { name, files, source: one, targets: [other] };
}

/** A file left without a partner can only be meant as a table. */
async function readAlone({ path, lines, label }: Half, options: CorpusOptions): Promise<Corpus> {
  if (label && !looksLikeTsv(lines)) {
    throw new UserError(
      `${path} is one side of a corpus. Give the other side too, or the stem ${label.stem}`,
    );
  }
  return { name: inputName(path), files: [path], ...(await parseTsv(path, lines, options)) };
}

async function readStemOrFolder(path: string, options: CorpusOptions): Promise<Corpus> {
  const stem = stemOf(path);
  const files = filesOfStem(stem, options);
  if (files) return readSides(stem, files, options);
  return { name: path, ...(await readFolder(path, options)) };
}

/** Each path is a stem, a bilingual file, a folder of those, one of two line-aligned files or documents, or a pattern. See docs/corpora.md. */
export async function readLargeCorpora(
  given: readonly string[],
  options: CorpusOptions,
  translated: TranslatedFiles = {},
): Promise<Corpus[]> {
  if (spelling(options.from) === spelling(options.to)) {
    throw new UserError(
      `--from and --to are both ${options.to}. Give the sides different codes, such as src and tgt`,
    );
  }
  const all = await expandPatterns(given);
  refuseRepeatedInput(all);
  const documents = new Set(all.filter(isDocument));
  const paths = all.filter((path) => !documents.has(path));
  const labels = paths.map((path) => (isFile(path) ? parseSideFile(path, options) : undefined));
  const corpora: Corpus[] = [];
  let waiting: Half | undefined;
  for (const [index, path] of paths.entries()) {
    const label = labels[index];
    // The shell expands data/dev.* to files that belong together, in any order.
    const family = labels.filter((other): other is SideFile => !!other && other.stem === label?.stem);
    let next: Corpus | Half;
    if (label && family.some((other) => other.side !== label.side)) {
      if (label !== family[0]) continue;
      next = await readSides(label.stem, chooseFiles(label.stem, family, options), options);
    } else if (isFile(path)) {
      next = await readFile(path, label, options);
    } else {
      next = await readStemOrFolder(path, options);
    }
    if ('source' in next) {
      if (waiting) corpora.push(await readAlone(waiting, options));
      corpora.push(next);
      waiting = undefined;
    } else if (waiting) {
      corpora.push(joinHalves(waiting, next, options));
      waiting = undefined;
    } else {
      waiting = next;
    }
  }
  if (waiting) corpora.push(await readAlone(waiting, options));
  return [...corpora, ...(await readTranslations([...documents], givenPairs(translated), options))];
}

/** The pairs of a corpus that was read with the option `placed`. Lines of plain text are placed in the target's file. */
export function placedPairsOf({ placed, files, source, targets: [target] }: Corpus): PlacedPair[] {
  if (placed) return placed;
  const file = inputName(files[1]);
  return Array.from(source, (text, at) => ({ file, line: at + 1, source: text, target: target.at(at) }));
}

/** By line, for one of a corpus's references. Lines of plain text are named after the target's file. */
export function labelsOfCorpus({ labels, files, source }: Corpus, reference = 0): LabelList {
  if (labels) return labels;
  const named = new LabelList();
  named.push({ file: fileName(files.at(1 + reference) ?? files[0]) }, source.length);
  return named;
}

/** The pairs that have text on both sides, with their labels. */
export function storedPairsOf(corpus: Corpus): StoredPair[] {
  const [target] = corpus.targets;
  return Array.from(labelsOfCorpus(corpus), (label, at) => ({
    source: corpus.source.at(at),
    target: target.at(at).trim(),
    ...label,
  })).filter((pair) => !isBlank(pair.source) && !isBlank(pair.target));
}

/** The same as plain arrays, for corpora of modest size. */
export async function readCorpora(
  paths: readonly string[],
  options: CorpusOptions,
): Promise<Corpus<string[]>[]> {
  return (await readLargeCorpora(paths, options)).map((corpus) => ({
    ...corpus,
    labels: undefined,
    source: [...corpus.source],
    targets: corpus.targets.map((lines) => [...lines]),
  }));
}
