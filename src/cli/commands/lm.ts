import { Command, Option } from 'commander';
import { UserError } from '../../base/errors.ts';
import { LanguageModel, type TextScore } from '../../entries/lm.ts';
import { expandPatterns } from '../../io/patterns.ts';
import { readLines } from '../../io/lines.ts';
import type { ReadOptions } from '../../io/text-file.ts';
import { isWeb1tFolder } from '../../formats/lm/web1t.ts';
import { DEFAULT_ORDER, MAX_ORDER } from '../../lm/ngram-trie.ts';
import { encodingOption, jsonOption, wholeNumber } from '../options.ts';
import { printJson, printLines } from '../output.ts';
import { prepareToSave } from '../saving.ts';

const OUTPUT_HELP = 'ARPA if the name ends in .arpa or .arpa.gz, and otherwise binary';
const MODEL_HELP = 'a binary or ARPA model';

function onWarning(message: string): void {
  process.stderr.write(`tsuji: warning: ${message}\n`);
}

async function* linesOf(paths: string[], options: ReadOptions): AsyncGenerator<string> {
  for (const path of paths) for await (const lines of readLines(path, options)) yield* lines;
}

interface TrainOptions extends ReadOptions {
  out: string;
  order: number;
  vocabulary?: string;
  minCount?: number;
}

function build(inputs: string[], options: TrainOptions): Promise<LanguageModel> {
  const { order, encoding, vocabulary, minCount } = options;
  if (!inputs.some(isWeb1tFolder)) {
    if (vocabulary || minCount)
      throw new UserError('--vocabulary and --min-count need a folder of Web 1T counts');
    return LanguageModel.train(linesOf(inputs, options), { order, onWarning });
  }
  if (inputs.length > 1) throw new UserError('a folder of counts makes a model of its own. Give it alone');
  const words = vocabulary ? linesOf([vocabulary], options) : undefined;
  return LanguageModel.fromCounts(inputs[0], { order, encoding, minCount, vocabulary: words });
}

async function train(given: string[], options: TrainOptions): Promise<void> {
  const inputs = await expandPatterns(given);
  const { out, vocabulary } = options;
  prepareToSave(out, vocabulary ? [...inputs, vocabulary] : inputs);
  const model = await build(inputs, options);
  await model.save(out);
  const counts = model.counts.map((count, level) => `${count} ${level + 1}-grams`);
  process.stderr.write(`Wrote ${out}: ${counts.join(', ')}\n`);
}

async function score(
  path: string,
  text: string,
  options: ReadOptions & { lines?: boolean; json?: boolean },
): Promise<void> {
  if (path === '-' && text === '-')
    throw new UserError('the model and the text cannot both be standard input');
  const model = await LanguageModel.load(path, { onWarning });
  if (options.lines) {
    const format = (found: TextScore): string =>
      options.json ? JSON.stringify(found) : found.log10Probability.toFixed(6);
    for await (const lines of readLines(text, options)) {
      await printLines(lines.map((line) => format(model.score(line))));
    }
    return;
  }
  const result = await model.evaluate(linesOf([text], options));
  if (options.json) return printJson(result);
  await printLines([
    `Perplexity: ${result.perplexity.toFixed(2)}`,
    `Perplexity without unknown words: ${result.perplexityWithoutUnknown.toFixed(2)}`,
    `Tokens: ${result.tokens}`,
    `Unknown words: ${result.unknownWords}`,
  ]);
}

async function convert(input: string, output: string, { encoding }: ReadOptions): Promise<void> {
  prepareToSave(output, [input]);
  const model = await LanguageModel.load(input, { encoding, onWarning });
  await model.save(output);
}

export const lmCommand = new Command('lm').description(
  'train, score with and convert n-gram language models',
);

lmCommand
  .command('train')
  .description('estimate a modified Kneser-Ney model from text, or a stupid-backoff model from counts')
  .argument(
    '<text...>',
    'one sentence a line, with spaces between words; - is standard input. Or one folder of Web 1T counts',
  )
  .requiredOption('--out <file>', OUTPUT_HELP)
  .addOption(
    new Option('--order <n>', 'length of the longest n-grams')
      .argParser(wholeNumber(1, MAX_ORDER))
      .default(DEFAULT_ORDER),
  )
  .option('--vocabulary <file>', 'from counts, keep only the words of this text')
  .option('--min-count <n>', 'from counts, leave out rarer n-grams of two or more words', wholeNumber(1))
  .addOption(encodingOption())
  .action(train);

lmCommand
  .command('score')
  .description('give the perplexity of a text, or the probability of each line')
  .argument('<model>', MODEL_HELP)
  .argument('[text]', 'one sentence a line, with spaces between words; - is standard input', '-')
  .option('--lines', 'write the log10 probability of each line instead')
  .addOption(jsonOption())
  .addOption(encodingOption())
  .action(score);

lmCommand
  .command('convert')
  .description('convert a model between the binary and ARPA formats')
  .argument('<in>', MODEL_HELP)
  .argument('<out>', OUTPUT_HELP)
  .addOption(encodingOption())
  .action(convert);
