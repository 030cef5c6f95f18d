/** `tsuji check`, as the library has it. */
import { existsSync } from 'node:fs';
import { UserError } from '../base/errors.ts';
import { sum } from '../base/lists.ts';
import { checkSegments, type SegmentFlag, type TranslatedSegment } from '../check/segments.ts';
import type { Term } from '../check/terms/term.ts';
import { TermList } from '../check/terms/term-list.ts';
import { documentFormatOf, extractDocument, isBilingual } from '../documents/index.ts';
import { bilingualFilesIn } from '../formats/corpora/folder.ts';
import { corpusLanguages } from '../formats/corpora/index.ts';
import { isFolder } from '../formats/corpora/stems.ts';
import { readGlossary } from '../formats/glossaries/index.ts';
import { filesUnder } from '../io/folders.ts';
import { inputName } from '../io/text-file.ts';
import { openModel, readManifest } from '../store/model-folder.ts';
import { isSameLanguage, primaryLanguage } from '../text/languages/language-code.ts';
import { formatOfFile } from './file-format.ts';
import { readDocumentBytes } from '../io/document-file.ts';
import { formatAt, isMute, type Place, placesOf } from './files/places.ts';
import { languageIn } from '../formats/corpora/translations/names.ts';
import { readRecords, writeRecords } from '../store/translation-record.ts';
import { acceptance, review, type ReviewOptions, type Unreviewed } from './files/review.ts';
import { readTranslated } from './read-translated.ts';

export interface CheckFileOptions {
  /** The file or folder that translates the first, unless that holds both languages. */
  translation?: string;
  /** A model's folder. It adds its glossary, and the checks of meaning. */
  model?: string;
  /** Terms, or a file of them. */
  glossary?: string | readonly Term[];
  /** Where neither the model nor the files say. */
  from?: string;
  to?: string;
  encoding?: string;
  /** Records all entries, or those with these keys, as reviewed against today's source. */
  accept?: boolean | readonly string[];
  /** Hears what was assumed. */
  note?: (message: string) => void;
}

export interface CheckReport {
  /** How many were checked. */
  segments: number;
  flags: (SegmentFlag & { file: string; key?: string })[];
  /** What `translate` wrote, and no person has changed or accepted. */
  unreviewed: (Unreviewed & { file: string })[];
  /** The files of a folder that could not be checked. */
  failures: { file: string; message: string }[];
}

type Languages = Record<'from' | 'to', string>;
type Checker = (segments: TranslatedSegment[], languages: Languages) => Promise<SegmentFlag[]>;
type Settings = CheckFileOptions & ReviewOptions & { check: Checker };

const NOTHING: CheckReport = { segments: 0, flags: [], unreviewed: [], failures: [] };

/** Those that nothing names are empty. */
async function languagesOf(path: string, options: CheckFileOptions): Promise<Languages> {
  const { model, translation, from, to } = options;
  if (model !== undefined) {
    const manifest = readManifest(model);
    const differs = (given: string | undefined, own: string): boolean =>
      !!given && primaryLanguage(given) !== primaryLanguage(own);
    if (differs(from, manifest.from) || differs(to, manifest.to))
      throw new UserError(
        `the model ${model} translates ${manifest.from} to ${manifest.to}. Leave out --from and --to`,
      );
    return { from: manifest.from, to: manifest.to };
  }
  if (translation !== undefined)
    return { from: from ?? languageIn(path, translation), to: to ?? languageIn(translation, path) };
  return corpusLanguages([path], options).catch((error: unknown) => {
    // If the file cannot be read at all, reading its segments will say why.
    if (error instanceof UserError) return { from: from ?? '', to: to ?? '' };
    throw error;
  });
}

async function termsOf(
  { glossary = [], encoding, note }: CheckFileOptions,
  { from, to }: Languages,
): Promise<readonly Term[]> {
  return typeof glossary === 'string'
    ? readGlossary(glossary, { from: from || 'src', to: to || 'tgt', encoding, note })
    : glossary;
}

async function flagsOf(path: string, options: Settings): Promise<{ segments: number; flags: SegmentFlag[] }> {
  const { translation, encoding, note } = options;
  const languages = await languagesOf(path, options);
  const segments = await readTranslated(path, translation, { ...languages, encoding, note });
  if (!languages.from || !languages.to)
    note?.(
      `${inputName(translation ?? path)}: its languages are not known, so numbers and dates are checked loosely. Give --from and --to`,
    );
  return { segments: segments.length, flags: await options.check(segments, languages) };
}

/** The model and the terms are read once for all files in the same languages. */
function checker(options: CheckFileOptions): Checker {
  const { model } = options;
  const load = async (languages: Languages): Promise<(segments: TranslatedSegment[]) => SegmentFlag[]> => {
    const glossary = await termsOf(options, languages);
    if (model === undefined) {
      const terms = new TermList(glossary);
      return (segments) => checkSegments(segments, { ...languages, terms });
    }
    const { Translator } = await import('../translate/translator.ts');
    const translator = await Translator.fromModel(await openModel(model), { glossary, lazy: true });
    return (segments) => translator.checkAll(segments);
  };
  const loaded = new Map<string, ReturnType<typeof load>>();
  return async (segments, languages) => {
    const key = `${languages.from} ${languages.to}`;
    const check = loaded.get(key) ?? load(languages);
    loaded.set(key, check);
    return (await check)(segments);
  };
}

async function checkOne(path: string, options: Settings): Promise<CheckReport> {
  const { translation, accept, to } = options;
  const target = translation ?? path;
  const records = readRecords(target);
  const record = to ? records.find((one) => isSameLanguage(one.to, to)) : records.at(-1);
  const named = options.model === undefined && { from: options.from ?? record?.from, to: to ?? record?.to };
  const { segments, flags } = await flagsOf(path, { ...options, ...named });
  const reviewed = record && (await review(translation && path, target, record, options));
  if (accept && reviewed)
    await writeRecords(
      target,
      records.map((one) => (one === record ? reviewed.record : one)),
    );
  const file = inputName(target);
  return {
    segments,
    flags: [...flags, ...(reviewed?.stale ?? [])].map((flag) => ({ file, ...flag })),
    unreviewed: (reviewed?.unreviewed ?? []).map((entry) => ({ file, ...entry })),
    failures: [],
  };
}

async function checkPlace(place: Place, options: Settings): Promise<CheckReport | undefined> {
  const { source, out: file } = place;
  const format = await formatAt(place);
  if (!format) return undefined;
  if (existsSync(file)) return checkOne(source, { ...options, translation: file });
  if (format !== 'text' && !isBilingual(format)) {
    const reading = { name: source, from: '', to: '', encoding: options.encoding };
    if (await isMute(format, await extractDocument(await readDocumentBytes(source), format, reading)))
      return undefined;
  }
  const message = `There is no translation of ${source}`;
  return { ...NOTHING, flags: [{ file, line: 1, kind: 'untranslated', message, source: '', target: '' }] };
}

/** Those of the corpora, and resource files that hold both languages. */
async function bilingualIn(folder: string): Promise<string[]> {
  const paths = new Set(bilingualFilesIn(folder));
  for (const path of filesUnder(folder))
    if (isBilingual(documentFormatOf(path)) && (await formatOfFile(path).catch(() => undefined)))
      paths.add(path);
  return [...paths].sort();
}

async function checkFolder(folder: string, options: Settings): Promise<CheckReport> {
  const { translation } = options;
  if (translation !== undefined && !isFolder(translation))
    throw new UserError(`${folder} is a folder, but ${translation} is not. Give two files or two folders`);
  const checks =
    translation === undefined
      ? (await bilingualIn(folder)).map((file) => ({ file, run: () => checkOne(file, options) }))
      : placesOf([folder], translation).map((place) => ({
          file: place.out,
          run: () => checkPlace(place, options),
        }));
  const reports: CheckReport[] = [];
  for (const { file, run } of checks) {
    const report = await run().catch((error: unknown): CheckReport => {
      if (error instanceof UserError) return { ...NOTHING, failures: [{ file, message: error.message }] };
      throw error;
    });
    if (report) reports.push(report);
  }
  if (reports.length === 0) {
    const wanted = translation === undefined ? 'holds a source and its translation' : 'can be translated';
    throw new UserError(`${folder} has no file that ${wanted}`);
  }
  return {
    segments: sum(reports.map(({ segments }) => segments)),
    flags: reports.flatMap(({ flags }) => flags),
    unreviewed: reports.flatMap(({ unreviewed }) => unreviewed),
    failures: reports.flatMap(({ failures }) => failures),
  };
}

/** Checks a bilingual file, each such file in a folder, or a file or folder and its `translation`. */
export async function checkFile(path: string, options: CheckFileOptions = {}): Promise<CheckReport> {
  const { accepts, finish } = acceptance(options.accept);
  const settings = { ...options, accepts, check: checker(options) };
  const { translation } = options;
  const inFolder =
    translation && isFolder(translation) && !isFolder(path) && placesOf([path], translation)[0].out;
  const report = await (isFolder(path) ? checkFolder : checkOne)(path, {
    ...settings,
    ...(inFolder && { translation: inFolder }),
  });
  finish();
  return report;
}
