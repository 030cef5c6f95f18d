import { readMemory } from './formats/corpora/attach.ts';
import { loadModel } from './store/model-folder.ts';
import { Translator as PortableTranslator, type TranslatorOptions } from './translate/translator.ts';

export { UserError } from './base/errors.ts';
export { ablate, type AblateOptions } from './experiment/ablate.ts';
export { translateDocument } from './batch/translate-document.ts';
export {
  type FileResult,
  translateFiles,
  type TranslateFilesOptions,
} from './batch/files/translate-files.ts';
export { mergeFile, type MergeOptions, type MergeReport } from './batch/files/merge.ts';
export { analyze, type AnalyzeOptions, type FilesAnalysis } from './batch/reports/analyze.ts';
export { evaluate, type EvaluateOptions } from './batch/reports/evaluate.ts';
export { type Analysis, Analyzer } from './report/analysis.ts';
export { evaluateSegments, type Evaluation } from './report/evaluation.ts';
export { checkFile, type CheckFileOptions, type CheckReport } from './batch/check-file.ts';
export type { SegmentFlag, TranslatedSegment } from './check/segments.ts';
export type { CheckContext } from './check/check.ts';
export { checkTranslation, type Flag, type FlagKind } from './check/index.ts';
export { TermList } from './check/terms/term-list.ts';
export type { Term } from './check/terms/term.ts';
export type { PlacedFlag } from './check/summary.ts';
export type { DocumentOptions } from './documents/document.ts';
export { type DocumentFormat, documentFormatOf } from './documents/index.ts';
export {
  type LeftOut,
  type NamedBytes,
  pairDocuments,
  type Pairing,
  type PairOptions,
  type SentencePair,
} from './documents/pairing/index.ts';
export { type FilePairing, pairFiles, type PairFilesOptions } from './formats/corpora/translations/index.ts';
export { type Correction, CorrectionLog } from './store/correction-log.ts';
export { readGlossary } from './formats/glossaries/index.ts';
export { type LatticeFormat, type LatticeOptions, readLattices } from './formats/lattices/index.ts';
export { exportMoses, type ExportOptions } from './formats/moses/export/export.ts';
export { importMoses, type ImportOptions } from './formats/moses/import/import.ts';
export type { Progress } from './jobs/stages.ts';
export type { Manifest } from './model/manifest.ts';
export type { Recipe } from './model/recipe.ts';
export { train, type TrainOptions } from './train/train.ts';
export { tune, type TuneOptions } from './train/tune.ts';
export type { Choice } from './translate/interactive/choices.ts';
export type { Origin } from './text/origins.ts';
export { holdsMarkup, translateMarkup } from './translate/markup/plain.ts';
export type { Source } from './translate/input/reader.ts';
export type { Pair } from './memory/memory.ts';
export { type AttachedMemory, attachMemory } from './memory/attached.ts';
export { readMemory };
export type { Match, MatchOptions } from './memory/near/matches.ts';
export type { Phrase, Reranking, TranslatedWord, Translation } from './translate/output/translation.ts';
export type { CompleteOptions, ExplainOptions, LineOptions } from './translate/translator.ts';
export type { TranslatorOptions };

export class Translator extends PortableTranslator {
  /** Opens the model folder that `train` wrote. `tm` names corpora to attach. */
  static async load(
    folder: string,
    { tm, ...options }: TranslatorOptions & { tm?: string | string[] } = {},
  ): Promise<Translator> {
    const model = await loadModel(folder);
    const { from, to } = model.manifest;
    const attached = tm?.length ? await readMemory([tm].flat(), { from, to }) : options.attached;
    return this.fromModel(model, { ...options, attached });
  }
}
