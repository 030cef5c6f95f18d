/** `tsuji check`, as the library has it. */
import { UserError } from '../base/errors.ts';
import { checkSegments, type SegmentFlag } from '../check/segments.ts';
import { TermList } from '../check/term-list.ts';
import { bilingualFilesIn } from '../formats/corpora/folder.ts';
import { corpusLanguages } from '../formats/corpora/index.ts';
import { codesInNames, isFolder } from '../formats/corpora/stems.ts';
import { readGlossary } from '../formats/glossaries/index.ts';
import { inputName } from '../io/text-file.ts';
import type { Pair } from '../memory/memory.ts';
import { loadModel, readManifest } from '../store/model-folder.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import { readTranslated } from './read-translated.ts';

export interface CheckFileOptions {
  /** The file that translates the first, unless that holds both languages. */
  translation?: string;
  /** A model's folder. It adds its glossary, and the checks of meaning. */
  model?: string;
  /** Terms, or a file of them. */
  glossary?: string | readonly Pair[];
  /** Where neither the model nor the files say. */
  from?: string;
  to?: string;
  encoding?: string;
  /** Hears what was assumed. */
  note?: (message: string) => void;
}

export interface CheckReport {
  /** How many were checked. */
  segments: number;
  flags: (SegmentFlag & { file: string })[];
}

type Languages = Record<'from' | 'to', string>;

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
    return { from: from ?? codesInNames(path).at(0) ?? '', to: to ?? codesInNames(translation).at(0) ?? '' };
  return corpusLanguages([path], options).catch((error: unknown) => {
    // If the file cannot be read at all, reading its segments will say why.
    if (error instanceof UserError) return { from: from ?? '', to: to ?? '' };
    throw error;
  });
}

async function termsOf(
  { glossary = [], encoding, note }: CheckFileOptions,
  { from, to }: Languages,
): Promise<readonly Pair[]> {
  return typeof glossary === 'string'
    ? readGlossary(glossary, { from: from || 'src', to: to || 'tgt', encoding, note })
    : glossary;
}

async function checkOne(path: string, options: CheckFileOptions): Promise<CheckReport> {
  const { translation, model, encoding, note } = options;
  const languages = await languagesOf(path, options);
  const segments = await readTranslated(path, translation, { ...languages, encoding, note });
  const file = inputName(translation ?? path);
  if (!languages.from || !languages.to)
    note?.(
      `${file}: its languages are not known, so numbers and dates are checked loosely. Give --from and --to`,
    );
  const glossary = await termsOf(options, languages);
  let flags: SegmentFlag[];
  if (model === undefined) {
    flags = checkSegments(segments, { ...languages, terms: new TermList(glossary) });
  } else {
    const { Translator } = await import('../translate/translator.ts');
    flags = (await Translator.fromModel(await loadModel(model), { glossary })).checkAll(segments);
  }
  return { segments: segments.length, flags: flags.map((flag) => ({ file, ...flag })) };
}

/** Checks a bilingual file, each such file in a folder, or a file and its `translation`. */
export async function checkFile(path: string, options: CheckFileOptions = {}): Promise<CheckReport> {
  const paths = options.translation === undefined && isFolder(path) ? bilingualFilesIn(path) : [path];
  if (paths.length === 0) throw new UserError(`${path} has no file that holds a source and its translation`);
  const reports: CheckReport[] = [];
  for (const one of paths) reports.push(await checkOne(one, options));
  return {
    segments: reports.reduce((total, { segments }) => total + segments, 0),
    flags: reports.flatMap(({ flags }) => flags),
  };
}
