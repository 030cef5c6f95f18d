import type { Command } from 'commander';
import {
  addTranslatedOptions,
  collect,
  executorOption,
  memoryOption,
  pretokenizedOption,
  seedOption,
  threadsOption,
} from './options.ts';

/** What `train` and `ablate` share. */
export function addTrainingOptions(command: Command): Command {
  return addTranslatedOptions(command)
    .argument(
      '[corpus...]',
      'a stem such as data/train, a TMX, XLIFF, PO, CSV, TSV or xlsx file, a folder of them, two line-aligned files, or a document and its translation',
    )
    .option('--from <language>', 'source language code (default: from the corpus, if it names just two)')
    .option('--to <language>', 'target language code')
    .option(
      '--dev <corpus>',
      'corpus to tune on; repeat it to give two files (default: held out from the corpus)',
      collect,
    )
    .option(
      '--mono <file>',
      'target-language text, ARPA file or Web 1T folder for a further language model; repeatable',
      collect,
    )
    .option('--dictionary <file>', 'bilingual word list to learn from; repeatable', collect)
    .option('--cache <folder>', 'keep finished stages here, for other runs to reuse')
    .addOption(pretokenizedOption())
    .addOption(threadsOption())
    .addOption(memoryOption())
    .addOption(executorOption())
    .addOption(seedOption());
}
