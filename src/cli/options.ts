import { type Command, InvalidArgumentError, Option } from 'commander';
import { EXECUTORS, parseMemory } from '../jobs/resources.ts';

/** A parser for an option that takes a whole number in a range. */
export function wholeNumber(least: number, most: number = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    }
    return Number(text);
  };
}

export const threadsOption = (): Option =>
  new Option('--threads <n>', 'threads to use (default: one for each core)').argParser(wholeNumber(1, 1000));

export const memoryOption = (): Option =>
  new Option(
    '--memory <size>',
    "memory to stay within, such as 4G (default: four fifths of the machine's)",
  ).argParser(parseMemory);

export const executorOption = (): Option =>
  new Option('--executor <name>', 'where shards run: on this machine, or as Slurm job arrays').choices(
    EXECUTORS,
  );

export const seedOption = (): Option =>
  new Option('--seed <n>', 'seed for random choices').argParser(wholeNumber(0)).default(1);

export const encodingOption = (): Option =>
  new Option(
    '--encoding <name>',
    'encoding of the input, such as windows-1252 or shift_jis (default: UTF-8)',
  );

export const pretokenizedOption = (): Option =>
  new Option('--pretokenized', 'the text is already split into tokens: leave them as they are');

export const jsonOption = (): Option => new Option('--json', 'write JSON for programs');

/** A parser for an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const addTranslatedOptions = (command: Command): Command =>
  command
    .option(
      '--original <path>',
      'a document, a resource file or a folder of them to learn from; repeatable',
      collect,
    )
    .option('--translation <path>', 'the translation of that --original', collect);
