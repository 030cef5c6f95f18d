import { Command } from 'commander';
import type { TuneOptions } from '../../train/tune.ts';
import { addLatticeOptions } from '../lattice-options.ts';
import {
  collect,
  encodingOption,
  executorOption,
  memoryOption,
  seedOption,
  threadsOption,
} from '../options.ts';
import { showProgress } from '../progress.ts';

export const tuneCommand: Command = addLatticeOptions(new Command('tune'), ['text'])
  .description("set a model's weights again, on other text or on a recogniser's lattices")
  .argument('<model>', 'model folder')
  .requiredOption(
    '--dev <corpus>',
    'corpus to tune on; for lattices, the stem of STEM.plf and its references',
    collect,
  )
  .addOption(encodingOption())
  .addOption(threadsOption())
  .addOption(memoryOption())
  .addOption(executorOption())
  .addOption(seedOption())
  .action(async (model: string, options: Omit<TuneOptions, 'model'>) => {
    const { tune } = await import('../../train/tune.ts');
    await tune({ ...options, model, onProgress: showProgress() });
    console.error(`Saved the new weights in ${model}`);
  });
