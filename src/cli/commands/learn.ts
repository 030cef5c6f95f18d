import { Command, Option } from 'commander';
import { UserError } from '../../base/errors.ts';
import { describeFlag } from '../../check/summary.ts';
import { writeAtomically } from '../../io/atomic-file.ts';
import { asPrivateAs } from '../../io/permissions.ts';
import { counted, type PlacedPair } from '../../formats/corpora/sides.ts';
import {
  formatTmx,
  placedPairsOf,
  readLargeCorpora,
  storedPairsOf,
  type TranslatedFiles,
} from '../../formats/corpora/index.ts';
import { CorrectionLog } from '../../store/correction-log.ts';
import type { Languages } from '../../memory/corrections/history.ts';
import { refuseOverwrite, storedLanguages } from '../../store/destination.ts';
import { modelPaths } from '../../store/model-files.ts';
import { openModel, readManifest } from '../../store/model-folder.ts';
import { LONGEST_CORRECTION } from '../../memory/corrections/corrections.ts';
import { latestOf, pairKey } from '../../memory/pairs.ts';
import { addTranslatedOptions, encodingOption, wholeNumber } from '../options.ts';
import { printCorrections } from '../output.ts';

interface Options extends TranslatedFiles {
  list?: boolean;
  undo?: true | number[];
  export?: string;
  encoding?: string;
}

/** A person's word holds, so a correction with a flag is learnt like any other. */
async function vet(folder: string, pairs: PlacedPair[]): Promise<void> {
  const { Translator } = await import('../../translate/translator.ts');
  const translator = await Translator.fromModel(await openModel(folder), { lazy: true });
  const flagged = pairs.flatMap(({ file, line, source, target }) =>
    translator.check(source, target).map((flag) => `${file}, line ${line}: ${describeFlag(flag)}`),
  );
  for (const message of flagged) console.error(message);
  if (flagged.length > 0)
    console.error('These were learnt all the same. Teach them again when they are mended, or use --undo');
}

/** Gives the pairs that were new. */
async function learn(
  log: CorrectionLog,
  paths: string[],
  { from, to }: Languages,
  { encoding, ...translated }: Options,
): Promise<PlacedPair[]> {
  const corpora = await readLargeCorpora(
    paths,
    {
      from,
      to,
      encoding,
      note: console.error,
      placed: 'finished',
    },
    translated,
  );
  const pairs = corpora.flatMap((corpus) =>
    storedPairsOf(corpus).map((pair, at) => {
      if (Math.max(pair.source.length, pair.target.length) > LONGEST_CORRECTION)
        throw new UserError(
          `${corpus.name}: pair ${at + 1} has over ${LONGEST_CORRECTION} characters. Nothing was learnt`,
        );
      return pair;
    }),
  );
  if (pairs.length === 0)
    throw new UserError(
      `${corpora.map(({ name }) => name).join(' ')} has no finished pair. In a job or a catalogue, confirm the segments first`,
    );
  const known = latestOf(log.list());
  const fresh = [...latestOf(pairs)].flatMap(([key, pair]) =>
    known.get(key)?.target === pair.target ? [] : pair,
  );
  if (fresh.length > 0) log.add(fresh);
  const others = pairs.length - fresh.length;
  console.error(
    `Learnt ${counted(fresh.length, 'correction')}${others > 0 ? `; ${others} more were known or repeated a source` : ''}`,
  );
  const learnt = new Set(fresh.map(pairKey));
  return corpora.flatMap(placedPairsOf).filter((pair) => learnt.has(pairKey(pair)));
}

/** Corrections can be read and saved however damaged the model is. */
function languagesToRead(folder: string): Languages {
  try {
    return readManifest(folder);
  } catch (error) {
    const languages = storedLanguages(folder);
    if (!languages) throw error;
    console.error(`${(error as Error).message}. Its corrections are read all the same`);
    return languages;
  }
}

export const learnCommand: Command = addTranslatedOptions(new Command('learn'))
  .description('teach a model corrected translations, without training it again')
  .argument('<model>', 'model folder')
  .argument('[corpus...]', 'corrections, in any format that a corpus may have')
  .addOption(new Option('--list', 'show the corrections, numbered').conflicts(['undo', 'export']))
  .addOption(
    new Option('--undo [numbers...]', 'take back these corrections, or the last that were learnt')
      .argParser((text, before: number[] = []) => [...before, wholeNumber(1)(text)])
      .conflicts('export'),
  )
  .option('--export <file>', 'write the corrections as TMX')
  .addOption(encodingOption())
  .action(async (folder: string, paths: string[], options: Options) => {
    const { list, undo, export: out } = options;
    if (
      Boolean(paths.length > 0 || (options.original ?? options.translation)) === Boolean(list ?? undo ?? out)
    )
      throw new UserError('give either a file of corrections, or one of --list, --undo and --export');
    const languages = (list ?? out) ? languagesToRead(folder) : readManifest(folder);
    const log = new CorrectionLog(folder, languages);
    for (const warning of log.warnings) console.error(warning);
    if (list) {
      await printCorrections(log.list());
    } else if (undo) {
      console.error(`Took back ${counted(log.undo(undo === true ? undefined : undo).length, 'correction')}`);
    } else if (out) {
      refuseOverwrite(out, modelPaths(folder));
      await writeAtomically(
        out,
        formatTmx([...latestOf(log.list()).values()], languages),
        asPrivateAs(modelPaths(folder), out),
      );
    } else {
      await vet(folder, await learn(log, paths, languages, options));
    }
  });
