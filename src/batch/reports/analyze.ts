/** `tsuji analyze`, as the library has it. */
import { UserError } from '../../base/errors.ts';
import { isFolder } from '../../formats/corpora/stems.ts';
import { filesUnder } from '../../io/folders.ts';
import { expandPatterns } from '../../io/patterns.ts';
import { inputName } from '../../io/text-file.ts';
import { type Analysis, Analyzer } from '../../report/analysis.ts';
import { loadModel } from '../../store/model-folder.ts';
import { Translator, type TranslatorOptions } from '../../translate/translator.ts';
import { formatAt, isMute, readPlace, reportSkipped } from '../files/places.ts';
import type { TranslateFilesOptions } from '../files/translate-files.ts';
import { textOf } from '../translate-document.ts';

export interface AnalyzeOptions
  extends TranslatorOptions, Pick<TranslateFilesOptions, 'format' | 'encoding'> {
  /** Hears what was left out. */
  note?: (message: string) => void;
}

export interface FilesAnalysis extends Analysis {
  /** Files that could not be read, and are in no figure. */
  failures: { file: string; message: string }[];
}

/** Analyses documents, text files and folders of them as one job. */
export async function analyze(
  model: string,
  inputs: string | readonly string[],
  { format: named, encoding, note, ...options }: AnalyzeOptions = {},
): Promise<FilesAnalysis> {
  const paths = await expandPatterns([inputs].flat());
  const places = paths.flatMap((source) =>
    isFolder(source)
      ? filesUnder(source)
          .sort()
          .map((found) => ({ source: found, isFound: true }))
      : { source, isFound: false },
  );
  const translator = await Translator.fromModel(await loadModel(model), options);
  const { from, to } = translator.manifest;
  const analyzer = new Analyzer(translator);
  const [skipped, failures]: [string[], FilesAnalysis['failures']] = [[], []];
  for (const place of places) {
    const name = inputName(place.source);
    try {
      const format = named ?? (await formatAt(place));
      const read = format && (await readPlace(place, format, !!named, { name, from, to, encoding, note }));
      if (!read || (place.isFound && format !== 'text' && (await isMute(format, read.document)))) {
        skipped.push(name);
        continue;
      }
      const { segments } = read.document;
      const warning = translator.languageWarning(segments.map(textOf));
      if (warning) note?.(`${name}: ${warning}`);
      analyzer.add(name, segments);
    } catch (error) {
      if (!(error instanceof UserError) || places.length === 1) throw error;
      failures.push({ file: name, message: error.message });
    }
  }
  reportSkipped(skipped, places.length, paths, note);
  return { ...analyzer.result(), failures };
}
