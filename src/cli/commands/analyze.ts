import { Command, Option } from 'commander';
import { analyze, type AnalyzeOptions } from '../../batch/reports/analyze.ts';
import { DOCUMENT_FORMATS } from '../../documents/index.ts';
import { readManifest } from '../../store/model-folder.ts';
import { glossaryOption, type JobFiles, readJobFiles, tmOption } from '../attached.ts';
import { encodingOption, jsonOption } from '../options.ts';
import { printJson, printLines } from '../output.ts';
import { describeAnalysis } from '../reports.ts';

type Options = JobFiles & { inputFormat?: AnalyzeOptions['format']; json?: boolean };

export const analyzeCommand: Command = new Command('analyze')
  .description("count a job's words by match band, and list unknown words and what to translate first")
  .argument('<model>', 'model folder')
  .argument('<files...>', 'lines of text, documents or folders')
  .addOption(
    new Option(
      '--input-format <name>',
      "of every file (default: a document's by its extension, or else text)",
    ).choices(['text', ...DOCUMENT_FORMATS]),
  )
  .addOption(glossaryOption())
  .addOption(tmOption())
  .addOption(jsonOption())
  .addOption(encodingOption())
  .action(async (folder: string, files: string[], options: Options) => {
    const { inputFormat: format, encoding } = options;
    const added = await readJobFiles(options, readManifest(folder));
    const analysis = await analyze(folder, files, { ...added, format, encoding, note: console.error });
    for (const { message } of analysis.failures) console.error(`tsuji: ${message}`);
    if (analysis.failures.length > 0) process.exitCode = 1;
    await (options.json ? printJson(analysis) : printLines(describeAnalysis(analysis)));
  });
