import { Command, Option } from 'commander';
import { readLines } from '../../io/lines.ts';
import { dropMarks } from '../../text/tokens/marks.ts';
import { type TextSettings, textSchema } from '../../text/settings.ts';
import { loadTokenizer } from '../../text/tokens/tokenizer.ts';
import { encodingOption } from '../options.ts';
import { printLines } from '../output.ts';

interface Options extends Omit<TextSettings, 'case' | 'pretokenized'> {
  lowercase?: boolean;
  encoding?: string;
}

export const tokenizeCommand = new Command('tokenize')
  .description('split text into normalised tokens, one line out for each line in')
  .argument('[file]', 'text to read, or - for standard input', '-')
  .requiredOption('--language <code>', 'language of the text, such as en, ja or zh-Hant')
  .option('--lowercase', 'write the tokens in lower case')
  .option('--no-punctuation', 'drop punctuation, as in speech')
  .addOption(
    new Option(
      '--numbers <style>',
      'digits rewrites English, Italian, Japanese and Chinese number words',
    ).choices(textSchema.shape.numbers.unwrap().options),
  )
  .addOption(
    new Option('--tokenizer <name>', 'web1t splits English as the Web 1T corpus does').choices(
      textSchema.shape.tokenizer.unwrap().options,
    ),
  )
  .option('--patent-symbols', 'convert codes such as .degree. and .alpha.')
  .addOption(encodingOption())
  .action(async (file: string, { lowercase, encoding, ...flags }: Options) => {
    const settings: TextSettings = { ...flags, pretokenized: false, case: lowercase ? 'lower' : 'keep' };
    const tokenize = await loadTokenizer(settings);
    for await (const lines of readLines(file, { encoding })) {
      await printLines(
        lines.map((line) =>
          dropMarks(tokenize(line), settings)
            .map(({ text }) => text)
            .join(' '),
        ),
      );
    }
  });
