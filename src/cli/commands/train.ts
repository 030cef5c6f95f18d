import { Command } from 'commander';
import type { TrainOptions } from '../../train/train.ts';
import { collect, encodingOption, pretokenizedOption, seedOption, threadsOption } from '../options.ts';
import { showProgress } from '../progress.ts';

export const trainCommand: Command = new Command('train')
  .description('train and tune a model on a parallel corpus')
  .argument('<corpus...>', 'a stem such as data/train, a TSV file, or two line-aligned files')
  .requiredOption('--from <language>', 'source language code')
  .requiredOption('--to <language>', 'target language code')
  .requiredOption('--out <folder>', 'where to save the model')
  .option(
    '--dev <corpus>',
    'corpus to tune on; repeat it to give two files (default: held out from the corpus)',
    collect,
  )
  .option('--recipe <name or file>', 'the system to build', 'default')
  .option(
    '--mono <file>',
    'target-language text, ARPA file or Web 1T folder for a further language model; repeatable',
    collect,
  )
  .option('--dictionary <file>', 'bilingual word list to learn from; repeatable', collect)
  .option('--cache <folder>', 'keep finished stages here, for other runs to reuse')
  .addOption(pretokenizedOption())
  .addOption(encodingOption())
  .addOption(threadsOption())
  .addOption(seedOption())
  .action(async (corpus: string[], options: Omit<TrainOptions, 'corpus'>) => {
    const { train } = await import('../../train/train.ts');
    await train({ ...options, corpus, onProgress: showProgress() });
    console.error(`Saved the model in ${options.out}`);
  });
