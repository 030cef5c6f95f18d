import { Command, Option } from 'commander';
import { mergeFile, type MergeOptions } from '../../batch/files/merge.ts';
import { FlagSummary } from '../../check/summary.ts';
import { DOCUMENT_FORMATS } from '../../documents/index.ts';
import { counted, listed } from '../../formats/corpora/sides.ts';
import { inputName } from '../../io/text-file.ts';
import { encodingOption } from '../options.ts';

type Options = Partial<MergeOptions> & { inputFormat?: MergeOptions['format'] };

export const mergeCommand: Command = new Command('merge')
  .description("put a reviewed XLIFF job's translations back in its document")
  .argument('<file>', 'the document that was translated with --out job.xlf')
  .argument('<job>', 'that job, back from a CAT tool')
  .option('--out <file>', 'write here instead of to standard output')
  .addOption(
    new Option('--input-format <name>', "the document's, if neither its extension nor the job says").choices([
      'text',
      ...DOCUMENT_FORMATS.filter((format) => format !== 'xliff'),
    ]),
  )
  .addOption(encodingOption())
  .action(async (file: string, job: string, { out = '-', inputFormat: format, encoding }: Options) => {
    const name = inputName(file);
    const { approved, drafts, untranslated, flags } = await mergeFile(file, job, {
      out,
      format,
      encoding,
      note: console.error,
    });
    for (const line of new FlagSummary(flags).lines(name)) console.error(line);
    if (untranslated.length > 0) {
      const lines = listed([...new Set(untranslated)].map(String), 10);
      console.error(
        `${name}: ${counted(untranslated.length, 'segment')} left untranslated, wholly or in part, at line ${lines}`,
      );
    }
    console.error(
      `Merged ${counted(approved + drafts, 'segment')}${drafts > 0 ? `, ${drafts} still marked for review` : ''}`,
    );
  });
