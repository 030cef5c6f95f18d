/** The languages of a corpus, where the user leaves them to its files. */
import { UserError } from '../../base/errors.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { expandPatterns } from '../../io/patterns.ts';
import type { ReadOptions } from '../../io/text-file.ts';
import { formatOf, refuseOtherFormat } from './bilingual.ts';
import { bilingualFilesIn } from './folder.ts';
import { fit, standardCode } from './language-labels.ts';
import { listed, type NamedLanguage, type Side } from './sides.ts';
import { codesInNames, isFile, isFolder } from './stems.ts';
import { tableLanguages } from './tables/table.ts';
import { givenPairs, isDocument, type TranslatedFiles } from './translations/corpus.ts';
import { languagesOfPair } from './translations/index.ts';

async function* languagesIn(path: string, options: ReadOptions): AsyncGenerator<NamedLanguage[]> {
  const format = isFile(path) ? formatOf(path) : undefined;
  if (format && 'tables' in format) {
    yield (await format.tables(path, options)).flatMap(tableLanguages);
  } else if (format) {
    for await (const units of format.units(path, options)) {
      yield units.flatMap(({ variants, sourceLanguage }) => [
        ...variants.flatMap(({ language }) => (language ? { code: language, isSource: false } : [])),
        ...(sourceLanguage ? [{ code: sourceLanguage, isSource: true }] : []),
      ]);
    }
  } else if (codesInNames(path).length > 0) {
    yield codesInNames(path).map((code) => ({ code, isSource: false }));
  } else if (isFolder(path)) {
    for (const file of bilingualFilesIn(path)) yield* languagesIn(file, options);
  } else if (isFile(path)) {
    refuseOtherFormat(path);
  } else {
    throw new UserError(
      `cannot find the corpus ${path}: no such file or folder, nor a file such as ${path}.en`,
    );
  }
}

/** One code for each language. Regions count as languages only where there is no other difference. */
function distinctLanguages(codes: string[]): string[] {
  const primaries = [...new Set(codes.map(primaryLanguage))];
  if (primaries.length === 1) return codes;
  return primaries.map((primary) => {
    const forms = codes.filter((code) => primaryLanguage(code) === primary);
    return forms.length === 1 ? forms[0] : primary;
  });
}

/** Completes `from` and `to` from files that name just two languages. It reads nothing if both are given. */
export async function corpusLanguages(
  paths: readonly string[],
  options: Partial<Record<Side, string>> & ReadOptions & TranslatedFiles,
): Promise<Record<Side, string>> {
  const { from, to } = options;
  if (from && to) return { from, to };
  const all = await expandPatterns(paths);
  const [one, other] = givenPairs(options).at(0) ?? all.filter(isDocument);
  if (one && other) return languagesOfPair([one, other], options);
  const [codes, sources] = [new Set<string>(), new Set<string>()];
  for (const path of all) {
    for await (const named of languagesIn(path, options)) {
      for (const { code, isSource } of named) (isSource ? sources : codes).add(code);
    }
  }
  const languages = distinctLanguages([...new Set([...sources, ...codes].map(standardCode))].sort());
  /** The languages that `code` does not stand for. */
  const besides = (code: string): string[] => {
    const best = Math.max(1, ...languages.map((language) => fit(language, code)));
    return languages.filter((language) => fit(language, code) < best);
  };
  const given = from ?? to;
  const others = given ? besides(given) : [...new Set([...sources].flatMap(besides))];
  if (given && others.length === 1) return { from: from ?? others[0], to: to ?? others[0] };
  if (!given && languages.length === 2 && others.length === 1)
    return { from: besides(others[0])[0], to: others[0] };
  const where = `${listed(paths, 3)} name${paths.length === 1 ? 's' : ''}`;
  if (!given && languages.length === 2) {
    throw new UserError(`${where} ${listed(languages)}, but not one of them as the source. Give --from`);
  }
  const found =
    languages.length === 0
      ? 'no language'
      : `${languages.length === 1 ? 'only ' : ''}${listed(languages, 40)}`;
  throw new UserError(`${where} ${found}. Give both --from and --to`);
}
