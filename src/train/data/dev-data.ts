/** Reads what the user gave to tune on. */
import { existsSync } from 'node:fs';
import { dirname, normalize } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { readAlignedLines } from '../../io/aligned-lines.ts';
import { chooseFiles, type SideFile, sideFilesIn } from '../../formats/corpora/stems.ts';
import { type CorpusOptions, readCorpora } from '../../formats/corpora/index.ts';
import { type LatticeFormat, type LatticeOptions, readLattices } from '../../formats/lattices/index.ts';
import type { Graph } from '../../lattice/graph.ts';
import type { DevSentence } from './dev-split.ts';

export async function readDevText(paths: string[], options: CorpusOptions): Promise<DevSentence[]> {
  const sentences = (await readCorpora(paths, options)).flatMap(({ source, targets }) =>
    source.map((line, at) => ({ source: line, references: targets.map((lines) => lines[at]) })),
  );
  if (!sentences.some(({ source, references }) => source.trim() && references.join('').trim())) {
    throw new UserError(`the dev set ${paths.join(' ')} has no pair with text on both sides`);
  }
  return sentences;
}

/** `STEM.plf`, or whatever the format is called, with the stem's references. */
export async function readDevLattices(
  stem: string,
  format: LatticeFormat,
  options: CorpusOptions & LatticeOptions,
): Promise<DevSentence<Graph<string>>[]> {
  const plain = `${stem}.${format}`;
  const path = !existsSync(plain) && existsSync(`${plain}.gz`) ? `${plain}.gz` : plain;
  const lattices: Graph<string>[] = [];
  for await (const items of readLattices(path, format, options)) {
    for (const item of items) {
      if (item instanceof UserError) throw item;
      lattices.push(item);
    }
  }
  const source: SideFile = { path, stem, code: options.from, side: 'from', reference: undefined };
  const targets = sideFilesIn(dirname(stem), options).filter(
    (file) => file.side === 'to' && file.stem === normalize(stem),
  );
  const [, ...files] = chooseFiles(stem, [source, ...targets], options);
  const references = await readAlignedLines(files, options);
  const { length } = references[0];
  if (lattices.length < length || lattices.slice(length).some((lattice) => lattice.length > 0)) {
    throw new UserError(`${path} has ${lattices.length} lattices, but ${files[0]} has ${length} lines`);
  }
  return lattices
    .slice(0, length)
    .map((source, at) => ({ source, references: references.map((lines) => lines.at(at)) }));
}
