/** The parts of a model. Each is a file of packed fields; docs/model-format.md has the layout. */
import type { AlignerFields } from '../align/aligner.ts';
import { UserError } from '../base/errors.ts';
import { type InKernelMemory, unpack } from '../base/packed.ts';
import type { MeaningFields } from '../check/meaning/learn.ts';
import type { NgramModelFields } from '../lm/layout.ts';
import type { MemoryIndexFields, MemoryFields } from '../memory/memory.ts';
import type { JudgePartFields } from '../rerank/judges/index.ts';
import type { RestoreMapFields } from '../restore/fields.ts';
import type { NullWordFields } from '../rules/null-word.ts';
import type { RuleTableFields } from '../rules/rule-table.ts';
import type { TransliteratorFields } from '../rules/transliteration/transliterator.ts';
import { nthName } from '../search/features/feature.ts';
import type { GuessRecord } from '../text/segmenters/guess-ways.ts';
import type { SegmenterFields } from '../text/segmenters/index.ts';
import type { SimilarWordsFields } from '../text/segmenters/similar-words.ts';
import type { TextModelFields } from '../text/text-model.ts';
import type { Habits } from '../text/writing/habits.ts';

/** The table of parts: by name, the fields that each holds. A judge's own part joins it from the table of judges. */
export interface PartFields extends JudgePartFields {
  /** How each side is read and written. */
  source: TextModelFields;
  target: TextModelFields;
  /** Where words are segmented: one part for each segmenter, and the vocabulary of all their pieces. */
  segmenter: SegmenterFields;
  pieces: TextModelFields;
  /** For guessing at unknown words. */
  stems: SimilarWordsFields;
  transliterator: TransliteratorFields;
  /** What the search reads. */
  rules: RuleTableFields;
  lm: NgramModelFields;
  'null-word': NullWordFields;
  /** What a second search reads in place of `rules`. */
  'rival-rules': RuleTableFields;
  /** The training pairs as they were written, and what links the words of stored pairs and corrections. */
  memory: MemoryFields;
  aligner: AlignerFields;
  /** Finds the memory's exact and near matches. */
  'memory-index': MemoryIndexFields;
  /** Notation, quotation marks and the like, as the pairs were written. */
  habits: Habits;
  /** Which words a translation owes, and which ways of guessing at unknown ones are right. */
  meaning: MeaningFields & { guesses: GuessRecord; cutsBlindly: boolean };
  /** For putting case and punctuation back. */
  'restore-text': TextModelFields;
  'restore-lm': NgramModelFields;
  'restore-map': RestoreMapFields;
}

export type PartName = keyof PartFields;

/** Something for each file of a model. Several files of one part are called `lm`, `lm-2`, `lm-3` and so on. */
export type ByFile<T> = Record<string, T>;

/** Over shared memory, they pass to a worker without a copy. */
export type ModelBuffers = ByFile<ArrayBufferLike | InKernelMemory>;

export const hasPart = (files: ByFile<unknown>, name: PartName): boolean => name in files;

/** What `files` holds for the files of one part, in order. */
export function filesOf<T>(files: ByFile<T>, name: PartName): T[] {
  const found: T[] = [];
  while (nthName(name, found.length) in files) found.push(files[nthName(name, found.length)]);
  return found;
}

export const nameFiles = <T>(name: PartName, files: readonly T[]): ByFile<T> =>
  Object.fromEntries(files.map((file, nth) => [nthName(name, nth), file]));

export const pickParts = <T>(files: ByFile<T>, names: readonly PartName[]): ByFile<T> =>
  Object.assign({}, ...names.map((name) => nameFiles(name, filesOf(files, name)))) as ByFile<T>;

export function omitParts<T>(files: ByFile<T>, names: readonly PartName[]): ByFile<T> {
  const omitted = pickParts(files, names);
  return Object.fromEntries(Object.entries(files).filter(([file]) => !(file in omitted)));
}

/** The fields of each file of a part. There is at least one. */
export function partsOf<Name extends PartName>(buffers: ModelBuffers, name: Name): PartFields[Name][] {
  if (!hasPart(buffers, name)) throw new UserError(`the model's manifest lists no "${name}" file`);
  return filesOf(buffers, name).map((buffer) => unpack<PartFields[Name]>(buffer));
}

export const partOf = <Name extends PartName>(buffers: ModelBuffers, name: Name): PartFields[Name] =>
  partsOf(buffers, name)[0];
