import { Command } from 'commander';
import type { ImportOptions } from '../../formats/moses/import/import.ts';

export const importCommand: Command = new Command('import')
  .description('make a model of a Moses system: its tables, language models and weights')
  .argument('<moses.ini>', "the system's configuration")
  .requiredOption('--from <language>', 'source language code')
  .requiredOption('--to <language>', 'target language code')
  .requiredOption('--out <folder>', 'where to save the model')
  .action(async (ini: string, options: Omit<ImportOptions, 'ini'>) => {
    const { importMoses } = await import('../../formats/moses/import/import.ts');
    await importMoses({ ...options, ini, note: console.error });
    console.error(
      `Saved the model in ${options.out}. Give it text that is tokenised and escaped as for Moses`,
    );
  });
