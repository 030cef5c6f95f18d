import { Command, Option } from 'commander';
import { UserError } from '../../base/errors.ts';
import { readBuckwalter } from '../../formats/arabic/buckwalter.ts';
import { readGoldSegmentation } from '../../formats/arabic/gold-segmentation.ts';
import { readAllLines, readLines } from '../../io/lines.ts';
import { countCorrect, type GoldWord } from '../../text/segmenters/arabic/clitics.ts';
import { Counts } from '../../text/segmenters/counts.ts';
import {
  learnSegmenter,
  loadSegmenter,
  type Segmenter,
  SEGMENTER_TYPES,
  segmenterSchema,
  type SegmenterSettings,
  showPiece,
} from '../../text/segmenters/index.ts';
import type { Tokenizer } from '../../text/tokens/token.ts';
import { loadTokenizer } from '../../text/tokens/tokenizer.ts';
import { encodingOption } from '../options.ts';
import { printLines } from '../output.ts';

interface Options extends Omit<SegmenterSettings, 'type'> {
  language: string;
  segmenter: SegmenterSettings['type'];
  train?: string;
  evaluate?: string;
  encoding?: string;
}

type Batches = AsyncIterable<string[]> | Iterable<string[]>;

function checkOptions(file: string | undefined, options: Options): void {
  const { segmenter: type, train, evaluate } = options;
  for (const name of ['dictionaries', 'gold'] as const) {
    if (options[name] !== undefined && !segmenterSchema.safeParse({ type, [name]: options[name] }).success) {
      throw new UserError(`the segmenter ${type} has no use for --${name} ${String(options[name])}`);
    }
  }
  if (evaluate && file)
    throw new UserError('--evaluate segments the gold file. Leave out the other file, or give it as --train');
  if (evaluate && !train) throw new UserError('--evaluate needs a text to learn from. Give it with --train');
  const inputs = [evaluate ?? file ?? '-', train, ...(options.gold ?? [])];
  if (inputs.filter((path) => path === '-').length > 1)
    throw new UserError('only one of the files can be standard input');
}

async function learn(text: Batches, tokenize: Tokenizer, options: Options): Promise<Segmenter> {
  const { segmenter, dictionaries, encoding } = options;
  const dictionary = dictionaries ? await readBuckwalter(dictionaries) : undefined;
  let gold: GoldWord[] | undefined;
  for (const path of options.gold ?? [])
    gold = (gold ?? []).concat(await readGoldSegmentation(path, { encoding }));
  const corpus = new Counts();
  for await (const lines of text)
    for (const line of lines) for (const token of tokenize(line)) corpus.add(token.text, 1);
  return loadSegmenter(learnSegmenter(segmenter, { corpus, language: options.language, dictionary, gold }));
}

async function run(file: string | undefined, options: Options): Promise<void> {
  checkOptions(file, options);
  const { language, train, evaluate, encoding } = options;
  const tokenize = await loadTokenizer({ language, pretokenized: false, case: 'keep' });
  const input = train
    ? readLines(file ?? '-', { encoding })
    : [await readAllLines(file ?? '-', { encoding })];
  const segmenter = await learn(train ? readLines(train, { encoding }) : input, tokenize, options);
  if (evaluate) {
    const gold = await readGoldSegmentation(evaluate, { encoding });
    const correct = countCorrect(segmenter, gold);
    const accuracy = ((100 * correct) / gold.length).toFixed(2);
    return printLines([
      `Word accuracy ${accuracy}%: ${correct} of ${gold.length} Arabic words have the right clitics`,
    ]);
  }
  const show = (line: string): string =>
    tokenize(line)
      .flatMap(({ text }) => segmenter.split(text))
      .map(({ text }) => showPiece(text))
      .join(' ');
  for await (const lines of input) await printLines(lines.map(show));
}

export const segmentCommand = new Command('segment')
  .description('split words into pieces, or measure a segmenter against gold segmentation')
  .argument('[file]', 'text to segment (default: standard input)')
  .requiredOption('--language <code>', 'language of the text, such as ar or zh')
  .addOption(new Option('--segmenter <name>', 'how to split').choices(SEGMENTER_TYPES).makeOptionMandatory())
  .option('--train <file>', 'plain text to learn from (default: the text to segment)')
  .option('--dictionaries <folder>', "Buckwalter's dictionaries and tables")
  .option(
    '--gold <file>',
    'CoNLL-U or +-marked text to train asvm on; repeatable',
    (path: string, earlier: string[] = []) => [...earlier, path],
  )
  .option('--evaluate <file>', 'print word accuracy against this CoNLL-U or +-marked text')
  .addOption(encodingOption())
  .action(run);
