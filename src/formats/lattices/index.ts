import { UserError } from '../../base/errors.ts';
import type { Graph } from '../../lattice/graph.ts';
import { readLines } from '../../io/lines.ts';
import { inputName, type ReadOptions } from '../../io/text-file.ts';
import { cnSyntax } from './cn.ts';
import { readEntries } from './entries.ts';
import { kaldiSyntax } from './kaldi.ts';
import { spellOut, spokenWords, writtenWords } from './markers.ts';
import { meshSyntax } from './mesh.ts';
import { plfSyntax } from './plf.ts';
import { type ScoreKind, withLogScores } from './score-kinds.ts';
import { slfSyntax } from './slf.ts';
import type { LatticeSyntax } from './syntax.ts';

export const LATTICE_FORMATS = ['plf', 'cn', 'slf', 'kaldi', 'mesh'] as const;
export type LatticeFormat = (typeof LATTICE_FORMATS)[number];

export interface LatticeOptions extends ReadOptions {
  scores?: ScoreKind;
  /** The path of Kaldi's words.txt. */
  words?: string;
  /** The weight of acoustic scores, where the language model has 1. */
  acousticScale?: number;
}

const FLAGS = { scores: '--scores', words: '--words', acousticScale: '--acoustic-scale' };

interface Format {
  syntax: (options: LatticeOptions) => LatticeSyntax | Promise<LatticeSyntax>;
  wordsOf: (label: string) => string[];
  takes: (keyof typeof FLAGS)[];
  usualScores?: ScoreKind;
}

const FORMATS: Record<LatticeFormat, Format> = {
  plf: { syntax: plfSyntax, wordsOf: writtenWords, takes: ['scores'] },
  cn: { syntax: cnSyntax, wordsOf: writtenWords, takes: ['scores'], usualScores: 'probability' },
  slf: { syntax: slfSyntax, wordsOf: spokenWords, takes: ['acousticScale'] },
  kaldi: { syntax: kaldiSyntax, wordsOf: spokenWords, takes: ['words', 'acousticScale'] },
  mesh: { syntax: meshSyntax, wordsOf: spokenWords, takes: [] },
};

/**
 * One item for each lattice of a file, in batches as they arrive: a tidy graph, which may have epsilon arcs,
 * or what is wrong with that lattice. Only a fault of the whole file or of the options is thrown.
 */
export async function* readLattices(
  path: string,
  format: LatticeFormat,
  options: LatticeOptions = {},
): AsyncIterable<(Graph<string> | UserError)[]> {
  const { syntax, wordsOf, takes, usualScores } = FORMATS[format];
  for (const [name, flag] of Object.entries(FLAGS) as [keyof typeof FLAGS, string][]) {
    if (options[name] !== undefined && !takes.includes(name)) {
      throw new UserError(`${flag} does not apply to the format ${format}. Leave it out`);
    }
  }
  const read = readEntries(inputName(path), readLines(path, options), await syntax(options));
  const batches = takes.includes('scores') ? withLogScores(read, options.scores, usualScores) : read;
  for await (const entries of batches) {
    if (entries.length > 0) yield entries.map(({ graph, error }) => error ?? spellOut(graph, wordsOf));
  }
}
