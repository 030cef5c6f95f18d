import { Command } from 'commander';
import { UserError } from '../../base/errors.ts';
import { extensionOf } from '../../documents/unknown-files.ts';
import { formatTmx } from '../../formats/corpora/index.ts';
import {
  type FilePairing,
  languagesOfPair,
  pairFiles,
  type PairFilesOptions,
} from '../../formats/corpora/translations/index.ts';
import { writeAtomically } from '../../io/atomic-file.ts';
import { asPrivateAs } from '../../io/permissions.ts';
import { inputName } from '../../io/text-file.ts';
import { refuseOverwrite } from '../../store/destination.ts';
import { documentFormatOption } from '../format-option.ts';
import { encodingOption, jsonOption } from '../options.ts';
import { tableLines } from '../output.ts';

interface Options extends PairFilesOptions {
  out?: string;
  json?: boolean;
  leftOut?: boolean;
}

function showLeftOut(pairing: FilePairing): void {
  for (const { side, line, reason, text } of pairing.leftOut)
    console.error(`${inputName(pairing[side])}, line ${line}: ${reason}: ${text}`);
}

export const pairCommand: Command = new Command('pair')
  .description('find the sentence pairs of a file and its translation')
  .argument('<file>', 'a document, a resource file, plain text, or a folder of them')
  .argument('<translation>', 'its translation')
  .option('--from <language>', "the file's language code (default: from the names, if they show it)")
  .option('--to <language>', "the translation's language code")
  .addOption(documentFormatOption())
  .option('--out <file>', 'write a .tsv or .tmx file, instead of TSV to standard output')
  .option('--left-out', 'list what was left out, and why')
  .addOption(jsonOption())
  .addOption(encodingOption())
  .action(async (original: string, translation: string, options: Options) => {
    const { out = '-', json } = options;
    const extension = extensionOf(out);
    if (!json && !['', 'tsv', 'tab', 'txt', 'tmx'].includes(extension))
      throw new UserError(`cannot write pairs as .${extension}. Give --out a name that ends in .tsv or .tmx`);
    refuseOverwrite(out, [original, translation]);
    const languages = languagesOfPair([original, translation], options);
    const pairings = await pairFiles(original, translation, {
      ...options,
      ...languages,
      note: console.error,
    });
    const inputs = pairings.flatMap((one) => [one.original, one.translation]);
    refuseOverwrite(out, inputs);
    if (options.leftOut) pairings.forEach(showLeftOut);
    const pairs = pairings.flatMap((one) => one.pairs);
    const write = (): string => {
      if (json) return `${JSON.stringify(pairings, null, 2)}\n`;
      if (extension === 'tmx') return formatTmx(pairs, languages);
      const rows = pairs.map(({ source, target }) => [source, target]);
      return tableLines(rows, out)
        .map((line) => `${line}\n`)
        .join('');
    };
    await writeAtomically(out, write(), asPrivateAs(inputs, out));
  });
