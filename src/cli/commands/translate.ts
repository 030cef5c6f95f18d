import { Command } from 'commander';
import { refuseOverwrite, writeAtomically } from '../../formats/atomic-file.ts';
import { readLines } from '../../formats/lines.ts';
import { loadModel, modelPaths } from '../../formats/model-folder.ts';
import { MOST_ALTERNATIVES } from '../../translate/translator.ts';
import { encodingOption, threadsOption, wholeNumber } from '../options.ts';
import type { OutputOptions } from '../render.ts';
import { translateStream } from '../translate-stream.ts';

interface Options extends OutputOptions {
  out?: string;
  threads?: number;
  encoding?: string;
}

export const translateCommand: Command = new Command('translate')
  .description('translate text, one line out for each line in')
  .argument('<model>', 'model folder')
  .argument('[file]', 'text to translate', '-')
  .option('--out <file>', 'write here instead of to standard output')
  .option(
    '--nbest <n>',
    'list up to n different translations of each line',
    wholeNumber(1, MOST_ALTERNATIVES),
  )
  .option('--explain', 'show the phrases used, their scores and the unknown words')
  .option('--json', 'give the same to programs, as one JSON object a line')
  .addOption(encodingOption())
  .addOption(threadsOption())
  .action(async (folder: string, file: string, options: Options) => {
    const model = loadModel(folder);
    const out = options.out ?? '-';
    refuseOverwrite(out, [file, ...modelPaths(folder, model.manifest)]);
    await writeAtomically(out, translateStream(model, readLines(file, options), options));
  });
