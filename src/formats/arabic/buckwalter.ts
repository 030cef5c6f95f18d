/** Reads the three dictionaries and three compatibility tables of Buckwalter's morphological analyser. */
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { errorAt, UserError } from '../../base/errors.ts';
import type { Kind } from '../../text/segmenters/arabic/analysis.ts';
import { type DictionaryFields, packDictionary } from '../../text/segmenters/arabic/dictionary.ts';
import { ARTICLE, foldAlef } from '../../text/segmenters/arabic/letters.ts';
import type { Pair, Prefix, Suffix } from '../../text/segmenters/arabic/lexicon.ts';
import { fileError } from '../../io/file-errors.ts';
import { readAllLines } from '../../io/lines.ts';

const FILES = ['dictPrefixes', 'dictStems', 'dictSuffixes', 'tableAB', 'tableAC', 'tableBC'];
const LATIN = "'|>&<}AbptvjHxd*rzs$SDTZEgfqklmnhwYy{PJVG";
const ARABIC = 'ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىيٱپچڤگ';
const DIACRITICS = /[aiuo~FNK`_]/g;

interface Entry {
  spelling: string;
  category: string;
  /** From the `<pos>` markup. */
  morphemes: { spelling: string; tag: string }[];
}

/** A character outside the transliteration becomes a question mark. */
function toArabic(latin: string): string {
  return foldAlef(
    latin.replace(DIACRITICS, '').replace(/[^]/g, (letter) => ARABIC[LATIN.indexOf(letter)] ?? '?'),
  );
}

async function readRecords<T>(
  path: string,
  parse: (line: string) => T | undefined,
  expected: string,
): Promise<T[]> {
  // Only glosses go beyond ASCII, and they are not used.
  const lines = await readAllLines(path, { encoding: 'windows-1252' });
  // No entry holds a CR, so a bare one ends a line.
  const records = lines
    .flatMap((line) => line.split('\r'))
    .flatMap((line, index) => {
      if (line.trim() === '' || line.trimStart().startsWith(';')) return [];
      const record = parse(line);
      if (!record)
        throw errorAt(path, index + 1, `expected ${expected}. Use the file as Buckwalter's analyser has it`);
      return [record];
    });
  if (records.length === 0)
    throw new UserError(`${path} has no entries. Use the file as Buckwalter's analyser has it`);
  return records;
}

function parseEntry(line: string): Entry | undefined {
  const [bare, , category, gloss = ''] = line.split('\t').map((field) => field.trim());
  const spelling = toArabic(bare);
  if (!category || spelling.includes('?')) return undefined;
  const morphemes = (/<pos>([^]{0,500}?)<\/pos>/.exec(gloss)?.[1] ?? '')
    .split('+')
    .filter((morpheme) => morpheme.includes('/'))
    .map((morpheme) => morpheme.split('/'))
    .map(([latin, tag]) => ({ spelling: toArabic(latin), tag }));
  return { spelling, category, morphemes };
}

function parsePair(line: string): Pair | undefined {
  const fields = line.trim().split(/\s+/);
  return fields.length === 2 ? [fields[0], fields[1]] : undefined;
}

function toPrefix({ spelling, category, morphemes }: Entry): Prefix {
  const count = morphemes.filter(
    (morpheme) => morpheme.spelling.length === 1 && !/^(IV|CV)/.test(morpheme.tag),
  ).length;
  const prefix = morphemes.some(({ tag }) => tag === 'DET') ? ARTICLE : spelling.slice(count);
  return { spelling, category, proclitics: spelling.slice(0, count), prefix };
}

function toSuffix({ spelling, category, morphemes }: Entry): Suffix {
  const last = morphemes.at(-1);
  const isPronoun = last && /PRON|_DO/.test(last.tag) && spelling.endsWith(last.spelling);
  return { spelling, category, pronoun: isPronoun ? last.spelling : '' };
}

function kindOf(category: string): Kind {
  if (category.startsWith('IV')) return 'imperfect';
  if (/^[PC]V/.test(category)) return 'perfect';
  return /^N(?!prop)/.test(category) ? 'noun' : 'name';
}

async function findFiles(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw fileError(error, 'read', folder);
  });
  return FILES.map((file) => {
    const name = names.find(
      (name) => name.toLowerCase().replace(/(\.txt)?(\.gz)?$/, '') === file.toLowerCase(),
    );
    if (!name)
      throw new UserError(`${folder} has no ${file}. Give the folder that holds ${FILES.join(', ')}`);
    return join(folder, name);
  });
}

export async function readBuckwalter(folder: string): Promise<DictionaryFields> {
  const [prefixes, stems, suffixes, ab, ac, bc] = await findFiles(folder);
  const entries = (path: string): Promise<Entry[]> =>
    readRecords(
      path,
      parseEntry,
      "a form in Buckwalter's transliteration, its vowelled form and a category, separated by tabs",
    );
  const pairs = (path: string): Promise<Pair[]> => readRecords(path, parsePair, 'two categories');
  const tables = {
    prefixes: (await entries(prefixes)).map(toPrefix),
    suffixes: (await entries(suffixes)).map(toSuffix),
    prefixStem: await pairs(ab),
    prefixSuffix: await pairs(ac),
    stemSuffix: await pairs(bc),
  };
  return packDictionary(
    tables,
    (await entries(stems)).map(({ spelling, category }) => ({ spelling, category, kind: kindOf(category) })),
  );
}
