import { Command } from 'commander';
import { checkFile, type CheckFileOptions } from '../../batch/check-file.ts';
import { describeFlag, FlagSummary } from '../../check/summary.ts';
import { counted } from '../../formats/corpora/sides.ts';
import { describeFailure } from '../failure.ts';
import { encodingOption, jsonOption } from '../options.ts';
import { printJson, printLines } from '../output.ts';

/** As for `diff` and `grep`, 1 is a finding and 2 is trouble. */
const [FAULTS_FOUND, COULD_NOT_CHECK] = [1, 2];

type Options = CheckFileOptions & { json?: boolean };

async function check(file: string, translation: string | undefined, options: Options): Promise<void> {
  const report = await checkFile(file, { ...options, translation, note: console.error });
  const { segments, flags, unreviewed, failures } = report;
  // Set first, in case the reader closes the pipe.
  if (flags.length > 0) process.exitCode = FAULTS_FOUND;
  if (failures.length > 0) process.exitCode = COULD_NOT_CHECK;
  if (options.json) await printJson(report);
  else
    await printLines([
      ...unreviewed.map(
        ({ file, line, key }) =>
          `${file}:${line}: ${key === undefined ? 'This file' : JSON.stringify(key)} is the machine's [unreviewed]`,
      ),
      ...flags.map((flag) => `${flag.file}:${flag.place ?? flag.line}: ${describeFlag(flag)}`),
    ]);
  for (const { message } of failures) console.error(`tsuji: ${message}`);
  const tallies = [
    flags.length > 0 ? new FlagSummary(flags).tally : 'no faults',
    ...(unreviewed.length > 0 ? [`${unreviewed.length} unreviewed`] : []),
    ...(failures.length > 0 ? [`${counted(failures.length, 'file')} not read`] : []),
  ];
  console.error(`Checked ${counted(segments, 'segment')}: ${tallies.join('; ')}`);
}

export const checkCommand: Command = new Command('check')
  .description("find faults in anyone's translation; exits with 1 if there are any")
  .argument('<file>', 'PO, XLIFF, TMX or another bilingual file, or a source; or a folder of either')
  .argument(
    '[translation]',
    "the source's translation: text line for line, a document of the same format, or a folder",
  )
  .option('--model <folder>', 'also find lost words and negations, and use its glossary')
  .option('--glossary <file>', 'terms that must be used: CSV, TSV, xlsx or TBX')
  .option('--from <language>', 'language of the source, where the file does not say')
  .option('--to <language>', 'language of the translation, likewise')
  .option('--accept [keys...]', 'record these entries, or all, as reviewed and not stale')
  .addOption(jsonOption())
  .addOption(encodingOption())
  .exitOverride(({ exitCode }) => process.exit(exitCode && COULD_NOT_CHECK))
  .action((file: string, translation: string | undefined, options: Options) =>
    check(file, translation, options).catch((error: unknown) =>
      checkCommand.error(`tsuji: ${describeFailure(error)}`),
    ),
  );
