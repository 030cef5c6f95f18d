import { Command } from 'commander';
import type { ExportOptions } from '../../formats/moses/export/export.ts';

export const exportCommand: Command = new Command('export')
  .description('write a model as a Moses system')
  .argument('<model>', 'model folder')
  .requiredOption('--out <folder>', 'a new or empty folder')
  .option(
    '--search-only',
    'leave out the second pass, restoring, guesses at unknown words, corrections and glossary',
  )
  .action(async (model: string, options: Omit<ExportOptions, 'model'>) => {
    const { exportMoses } = await import('../../formats/moses/export/export.ts');
    const { escaped } = await exportMoses({ ...options, model });
    const input = `tokenised and cased as in training${escaped ? ", then escaped with Moses's escape-special-chars.perl" : ''}`;
    console.error(`Run "moses -f moses.ini" in ${options.out}, on text that is ${input}`);
  });
