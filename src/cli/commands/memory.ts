import { Command, Option } from 'commander';
import { UserError } from '../../base/errors.ts';
import { matchLines } from '../../batch/render.ts';
import { counted } from '../../formats/corpora/sides.ts';
import { MOST_MATCHES, SHOWN_MATCHES } from '../../memory/near/matches.ts';
import { type Pair, segmentKey } from '../../memory/pairs.ts';
import { CorrectionLog } from '../../store/correction-log.ts';
import { openModel, readManifest } from '../../store/model-folder.ts';
import { Translator } from '../../translate/translator.ts';
import { readAttached, tmOption } from '../attached.ts';
import { encodingOption, jsonOption, wholeNumber } from '../options.ts';
import { printCorrections, printLines } from '../output.ts';

interface Options {
  limit: number;
  least: number;
  json?: boolean;
  tm?: string[];
  encoding?: string;
  strike?: boolean;
  struck?: boolean;
  restore?: number[];
}

/** A source alone is enough if it has just one translation. */
function pairToStrike(translator: Translator, source: string, target: string | undefined): Pair {
  const stored = translator.matches(source, { limit: MOST_MATCHES, least: 100 });
  const named = stored.filter(
    (pair) => target === undefined || segmentKey(pair.target) === segmentKey(target),
  );
  if (named.length === 1) return named[0];
  const shown = stored.length > 0 ? stored : translator.matches(source);
  const problem =
    named.length > 1
      ? 'that source has several translations. Give the one to strike out after it'
      : `no such pair is stored, or it is struck out already${shown.length > 0 ? '. The nearest are' : ''}`;
  throw new UserError([problem, ...shown.flatMap((match) => matchLines(match))].join('\n'));
}

export const memoryCommand: Command = new Command('memory')
  .description("look a text up in a model's stored pairs, or strike a bad pair out")
  .argument('<model>', 'model folder')
  .argument('[source]', 'the text to look up')
  .argument('[target]', 'with --strike, which of its translations')
  .option('--limit <n>', 'the most matches to show', wholeNumber(1, MOST_MATCHES), 5)
  .option('--least <percent>', 'the lowest similarity to show', wholeNumber(1, 100), SHOWN_MATCHES.least)
  .addOption(jsonOption())
  .addOption(tmOption())
  .addOption(encodingOption())
  .addOption(
    new Option('--strike', 'never use this pair again; its text stays in the model').conflicts([
      'struck',
      'restore',
    ]),
  )
  .addOption(new Option('--struck', 'show the pairs that are struck out, numbered').conflicts('restore'))
  .addOption(
    new Option('--restore <numbers...>', 'bring these back').argParser((text, before: number[] = []) => [
      ...before,
      wholeNumber(1)(text),
    ]),
  )
  .action(
    async (folder: string, source: string | undefined, target: string | undefined, options: Options) => {
      if ((source !== undefined) === Boolean(options.struck ?? options.restore))
        throw new UserError('give either a text, or one of --struck and --restore');
      if (target !== undefined && !options.strike) throw new UserError('give the text to look up in quotes');
      const manifest = readManifest(folder);
      const log = new CorrectionLog(folder, manifest);
      if (options.restore) {
        const restored = counted(log.restore(options.restore).length, 'pair');
        return console.error(
          `Restored ${restored}. One that a training has left out since returns with the next`,
        );
      }
      if (source === undefined) return printCorrections(log.struck());
      const attached = await readAttached(options, manifest);
      const translator = await Translator.fromModel(await openModel(folder, manifest), {
        attached,
        lazy: true,
      });
      if (options.strike) {
        const [{ number, ...pair }] = log.strike([pairToStrike(translator, source, target)]);
        console.error(`Struck out ${pair.source} → ${pair.target}\nTo undo that, give --restore ${number}`);
        return console.error(
          `Its text can still be read in ${folder}. For a model without it, remove it from the corpus and train into a new folder`,
        );
      }
      const matches = translator.matches(source, { limit: options.limit, least: options.least });
      if (matches.length === 0) console.error(`No stored source is at least ${options.least}% alike`);
      await printLines(
        options.json ? [JSON.stringify(matches)] : matches.flatMap((match) => matchLines(match)),
      );
    },
  );
