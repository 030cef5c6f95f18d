import { setFlagsFromString } from 'node:v8';
import { Command, Option } from 'commander';
import { UserError } from '../../base/errors.ts';
import { formatOfFile, TO_INSIST } from '../../batch/file-format.ts';
import { folderAround, isJob, takesFolder } from '../../batch/files/places.ts';
import { writeLines } from '../../batch/files/write-lines.ts';
import type { OutputOptions } from '../../batch/render.ts';
import { translateStream } from '../../batch/translate-stream.ts';
import { FlagSummary } from '../../check/summary.ts';
import { DOCUMENT_FORMATS, type DocumentFormat } from '../../documents/index.ts';
import { refuseStructured } from '../../documents/unknown-files.ts';
import { type LatticeFormat, type LatticeOptions } from '../../formats/lattices/index.ts';
import { readLines } from '../../io/lines.ts';
import { expandPatterns } from '../../io/patterns.ts';
import { inputName } from '../../io/text-file.ts';
import type { Resources } from '../../jobs/resources.ts';
import { refuseOverwrite } from '../../store/destination.ts';
import { modelPaths } from '../../store/model-files.ts';
import { readManifest } from '../../store/model-folder.ts';
import { MOST_ALTERNATIVES, type TranslatorOptions } from '../../translate/translator.ts';
import { glossaryOption, readJobFiles, tmOption } from '../attached.ts';
import { addLatticeOptions, readSoundLattices } from '../lattice-options.ts';
import { encodingOption, executorOption, threadsOption, wholeNumber } from '../options.ts';
import { showProgress } from '../progress.ts';

interface Options extends OutputOptions, Omit<TranslatorOptions, 'glossary'>, LatticeOptions {
  glossary?: string;
  tm?: string[];
  inputFormat: 'text' | LatticeFormat | DocumentFormat;
  out?: string;
  renew?: boolean;
  threads?: number;
  executor?: Resources['executor'];
}

const isDocument = (format: string): format is DocumentFormat =>
  DOCUMENT_FORMATS.some((name) => name === format);

export const translateCommand: Command = addLatticeOptions(
  new Command('translate'),
  ['text', ...DOCUMENT_FORMATS],
  "a document's by its extension, or else text",
)
  .description('translate text or lattices, one line out for each, or documents and folders')
  .argument('<model>', 'model folder')
  .argument('[files...]', 'lines of text, documents or folders (default: standard input)')
  .option('--out <path>', 'the file or folder to write, or a .xlf for a CAT tool (default: standard output)')
  .option('--renew', "translate again all that is the machine's in --out, even if its source is the same")
  .option(
    '--nbest <n>',
    'list up to n different translations of each line',
    wholeNumber(1, MOST_ALTERNATIVES),
  )
  .addOption(
    new Option('--nbest-format <name>', "moses adds the features' values, as in Moses's n-best lists")
      .choices(['tsv', 'moses'])
      .implies({ nbest: 1 })
      .conflicts(['explain', 'json']),
  )
  .option(
    '--explain',
    'show the phrases used, their scores, the near matches, the unknown words and the flags',
  )
  .option('--json', 'give the same to programs, as one JSON object a line')
  .addOption(glossaryOption())
  .addOption(
    new Option(
      '--xml-input',
      'lines of text force translations as in Moses: <n translation="house">Haus</n>',
    ).conflicts(['glossary', 'inputFormat']),
  )
  .addOption(tmOption())
  .option('--no-memory', 'use no stored pair that has the same source; near matches are still used')
  .option('--no-rerank', 'stop after the first pass')
  .option('--no-restore', 'leave out the case and punctuation that the model would restore')
  .addOption(encodingOption())
  .addOption(threadsOption())
  .addOption(executorOption())
  .action(async (folder: string, files: string[], { glossary: terms, ...given }: Options) => {
    // An inlined `map` makes another kind of array than a plain one, so V8 would compile its readers over and over.
    setFlagsFromString('--no-turbo-inline-array-builtins');
    const manifest = readManifest(folder);
    const options = { ...given, ...(await readJobFiles({ ...given, glossary: terms }, manifest)) };
    const out = options.out ?? '-';
    const paths = await expandPatterns(files.length > 0 ? files : ['-']);
    const [file] = paths;
    refuseOverwrite(out, [file, terms ?? file, ...(given.tm ?? []), ...modelPaths(folder)]);
    const named = options.xmlInput ?? translateCommand.getOptionValueSource('inputFormat') !== 'default';
    const isSeveral = takesFolder(paths, out);
    const inputFormat = named || isSeveral ? options.inputFormat : ((await formatOfFile(file)) ?? 'text');
    if (isSeveral || isDocument(inputFormat) || (inputFormat === 'text' && isJob(file, out))) {
      if (inputFormat !== 'text' && !isDocument(inputFormat))
        throw new UserError('lattices are translated one file at a time. Give one, and a file as --out');
      const { translateDocuments } = await import('../translate-file.ts');
      const one = isDocument(inputFormat)
        ? `${inputName(file)} is read as ${inputFormat}`
        : `${out} is to be XLIFF`;
      const what = isSeveral ? 'this job writes a folder' : one;
      return translateDocuments(folder, paths, what, {
        ...options,
        out,
        format: named ? inputFormat : undefined,
      });
    }
    const onHead = (head: Uint8Array): void => {
      if (!named) refuseStructured(inputName(file), head, { from: manifest.from, toInsist: TO_INSIST });
    };
    const input =
      inputFormat === 'text'
        ? readLines(file, { ...options, onHead })
        : readSoundLattices(file, inputFormat, options);
    const summary = new FlagSummary();
    const onFlags = summary.add.bind(summary);
    const cluster =
      options.executor === 'slurm' ? { parent: folderAround(out), onProgress: showProgress() } : undefined;
    const texts = translateStream(
      folder,
      manifest,
      input,
      { ...options, onFlags, note: console.error },
      cluster,
    );
    await writeLines({ source: file, out }, texts, manifest);
    // These two show the flags themselves.
    if (!options.json && !options.explain)
      for (const line of summary.lines(inputName(file))) console.error(line);
  });
