import { Command } from 'commander';
import { evaluate } from '../../batch/reports/evaluate.ts';
import { readManifest } from '../../store/model-folder.ts';
import { glossaryOption, type JobFiles, readJobFiles, tmOption } from '../attached.ts';
import { encodingOption, jsonOption, threadsOption } from '../options.ts';
import { printJson, printLines } from '../output.ts';
import { showProgress } from '../progress.ts';
import { describeEvaluation } from '../reports.ts';

type Options = JobFiles & { memory: boolean; threads?: number; json?: boolean };

export const evaluateCommand: Command = new Command('evaluate')
  .description('measure a model on translated text: scores by match band, faults and examples')
  .argument('<model>', 'model folder')
  .argument('<corpus...>', 'pairs that it has not been trained on, in any corpus format')
  .addOption(glossaryOption())
  .addOption(tmOption())
  .option('--no-memory', 'use no stored pair that has the same source')
  .addOption(jsonOption())
  .addOption(encodingOption())
  .addOption(threadsOption())
  .action(async (folder: string, corpus: string[], options: Options) => {
    const { memory, threads, encoding } = options;
    const added = await readJobFiles(options, readManifest(folder));
    const evaluation = await evaluate(folder, corpus, {
      ...added,
      memory,
      threads,
      encoding,
      onProgress: showProgress(),
    });
    await (options.json ? printJson(evaluation) : printLines(describeEvaluation(evaluation)));
  });
