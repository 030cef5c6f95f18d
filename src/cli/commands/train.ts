import { Command } from 'commander';
import { describeTraining } from '../../report/plain-words.ts';
import type { TrainOptions } from '../../train/train.ts';
import { encodingOption } from '../options.ts';
import { showProgress } from '../progress.ts';
import { addTrainingOptions } from '../training-options.ts';

export const trainCommand: Command = addTrainingOptions(new Command('train'))
  .description('train and tune a model on a parallel corpus')
  .requiredOption('--out <folder>', 'where to save the model')
  .option('--recipe <name or file>', 'the system to build', 'default')
  .option(
    '--alignments <file>',
    'word links made elsewhere, a line of i-j for each pair; needs --pretokenized',
  )
  .addOption(encodingOption())
  .action(async (corpus: string[], options: Omit<TrainOptions, 'corpus'>) => {
    const { train } = await import('../../train/train.ts');
    const { training } = await train({ ...options, corpus, onProgress: showProgress() });
    console.error(`Saved the model in ${options.out}`);
    for (const line of describeTraining(training)) console.error(line);
  });
