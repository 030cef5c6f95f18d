import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../base/errors.ts';
import {
  LATTICE_FORMATS,
  type LatticeFormat,
  type LatticeOptions,
  readLattices,
} from '../formats/lattices/index.ts';
import { SCORE_KINDS } from '../formats/lattices/score-kinds.ts';
import type { Graph } from '../lattice/graph.ts';

export function nonNegativeNumber(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number that is 0 or more, such as 2.5.');
}

/**
 * Adds `--input-format` and the options of `readLattices` but for `--encoding`. The format must be named,
 * unless the command also reads `others`, of which the first is then the default.
 */
export function addLatticeOptions(command: Command, others: string[] = [], defaultHelp?: string): Command {
  const format = new Option('--input-format <format>', 'format of the input').choices([
    ...others,
    ...LATTICE_FORMATS,
  ]);
  return command
    .addOption(others.length > 0 ? format.default(others[0], defaultHelp) : format.makeOptionMandatory())
    .addOption(
      new Option('--scores <kind>', 'what plf or cn scores are, where the file does not show it').choices(
        SCORE_KINDS,
      ),
    )
    .option('--words <file>', 'words.txt, for kaldi input that holds word ids')
    .option(
      '--acoustic-scale <x>',
      'weight of acoustic scores (default: 0.1 for kaldi, from the header for slf)',
      nonNegativeNumber,
    );
}

/** A faulty lattice is reported and read as empty, so the others keep their places; the command then fails. */
export async function* readSoundLattices(
  path: string,
  format: LatticeFormat,
  options: LatticeOptions,
): AsyncIterable<Graph<string>[]> {
  for await (const items of readLattices(path, format, options)) {
    yield items.map((item) => {
      if (!(item instanceof UserError)) return item;
      process.stderr.write(`tsuji: ${item.message}\n`);
      process.exitCode = 1;
      return [];
    });
  }
}
