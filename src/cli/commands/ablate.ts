import { Command } from 'commander';
import type { AblateOptions } from '../../experiment/ablate.ts';
import { tabulateResults } from '../../experiment/report.ts';
import { collect } from '../options.ts';
import { printJson } from '../output.ts';
import { showProgress } from '../progress.ts';
import { withScoringOptions } from '../scoring.ts';
import { addTrainingOptions } from '../training-options.ts';

export const ablateCommand: Command = withScoringOptions(addTrainingOptions(new Command('ablate')))
  .description('train variants of a recipe, and compare them in a table and a plot')
  .requiredOption('--variants <file>', 'a JSON list of names and recipes; the first is the baseline')
  .requiredOption('--test <corpus>', 'corpus to score on; repeat it to give two files', collect)
  .requiredOption('--out <folder>', 'where to write table.md, plot.svg and the translations')
  .action(async (corpus: string[], options: Omit<AblateOptions, 'corpus'> & { json?: boolean }) => {
    const { ablate } = await import('../../experiment/ablate.ts');
    const results = await ablate({ ...options, corpus, onProgress: showProgress() });
    if (options.json) await printJson(results);
    else process.stdout.write(tabulateResults(results));
  });
