import { Command } from 'commander';
import { readLines } from '../../formats/lines.ts';
import { loadTokenizer } from '../../text/tokenizer.ts';
import { encodingOption } from '../options.ts';
import { printLines } from '../output.ts';

interface Options {
  language: string;
  lowercase?: boolean;
  encoding?: string;
}

export const tokenizeCommand = new Command('tokenize')
  .description('split text into normalised tokens, one line out for each line in')
  .argument('[file]', 'text to read, or - for standard input', '-')
  .requiredOption('--language <code>', 'language of the text, such as en, ja or zh-Hant')
  .option('--lowercase', 'write the tokens in lower case')
  .addOption(encodingOption())
  .action(async (file: string, { language, lowercase, encoding }: Options) => {
    const tokenize = await loadTokenizer({
      language,
      pretokenized: false,
      case: lowercase ? 'lower' : 'keep',
    });
    for await (const lines of readLines(file, { encoding })) {
      await printLines(
        lines.map((line) =>
          tokenize(line)
            .map(({ text }) => text)
            .join(' '),
        ),
      );
    }
  });
