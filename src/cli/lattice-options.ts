import { type Command, InvalidArgumentError, Option } from 'commander';
import { LATTICE_FORMATS } from '../formats/lattices/index.ts';
import { SCORE_KINDS } from '../formats/lattices/score-kinds.ts';

export function nonNegativeNumber(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number that is 0 or more, such as 2.5.');
}

/**
 * Adds `--input-format` and the options of `readLattices` but for `--encoding`. The format must be named,
 * unless the command also reads text, which is then the default.
 */
export function addLatticeOptions(command: Command, { text }: { text: boolean }): Command {
  const format = new Option('--input-format <format>', 'format of the input');
  return command
    .addOption(
      text
        ? format.choices(['text', ...LATTICE_FORMATS]).default('text')
        : format.choices(LATTICE_FORMATS).makeOptionMandatory(),
    )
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
