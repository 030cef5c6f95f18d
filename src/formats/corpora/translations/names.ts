/** How the names of files and folders tell of their language. */
import { primaryLanguage } from '../../../text/languages/language-code.ts';
import { fit, isLanguageCode } from '../language-labels.ts';
import type { Side } from '../sides.ts';

export type Languages = Record<Side, string>;

/** A word of a name, with the script and region that may follow a code: `de`, `pt-rBR`, `zh_Hans_CN`, `b+sr+Latn`. */
const WORD = /(?:b\+)?(\p{L}+)((?:[-_+](?:Han[st]|Latn|Cyrl|Arab|han[st]|r?[A-Z]{2}|\d{3})(?![\p{L}\d]))*)/gu;
/** Folders of web sites are in lower case: `pt-br`. */
const LOWER_REGION = /(?<![\p{L}\d])([a-z]{2})[-_]([a-z]{2})(?![\p{L}\d])/gu;
const ROLES: Record<Side, string[]> = {
  from: ['base', 'orig', 'original', 'originals', 'source', 'src'],
  to: ['target', 'translated', 'translation', 'translations', 'trans', 'tgt'],
};

function wordsFor(code: string, { from, to }: Languages): string[] {
  try {
    const named = (language: string): string =>
      new Intl.DisplayNames([primaryLanguage(language), 'en'], { type: 'language' }).of(
        primaryLanguage(code),
      ) ?? code;
    return ['en', from, to].map((language) => named(language).toLowerCase());
  } catch {
    // Users may make up codes.
    return [];
  }
}

export interface Name {
  /** Without what names either language, and without separators. It is the same for a file and its translation. */
  bare: string;
  /** How well the name says that the file is in each language; 0 if it does not. */
  fits: Record<Side, number>;
}

export function nameReader(languages: Languages): (path: string) => Name {
  const sides = (['from', 'to'] as const).map((side) => ({
    side,
    code: languages[side],
    words: new Set([...wordsFor(languages[side], languages), ...ROLES[side]]),
  }));
  const withRegions = (path: string): string =>
    path.replace(LOWER_REGION, (whole, language: string, region: string) =>
      sides.some(({ code }) => primaryLanguage(code) === language) &&
      !sides.some(({ code }) => primaryLanguage(code) === region)
        ? `${language}-${region.toUpperCase()}`
        : whole,
    );
  return (path) => {
    const fits = { from: 0, to: 0 };
    const bare = withRegions(path.normalize())
      .replace(WORD, (whole, word: string, subtags: string) => {
        const label = word + subtags.replace(/[-_+]r?(?=[A-Z]{2})|[_+]/g, '-');
        const found = sides.map(({ code, words }) =>
          words.has(word.toLowerCase()) ? 1 : word.length <= 3 ? fit(label, code) : 0,
        );
        const best = Math.max(...found);
        if (best === 0) return whole;
        // Between two regions of one language, a name tells only if it suits one better.
        if (found[0] !== found[1]) {
          const { side } = sides[found.indexOf(best)];
          fits[side] = Math.max(fits[side], best);
        }
        // In `report_EN_DE`, what looks like a region is the other language.
        if (
          sides.some(
            ({ side, code }) =>
              side === 'to' && subtags.slice(1).toLowerCase() === primaryLanguage(code) && best !== found[1],
          )
        )
          [fits.from, fits.to] = [0, 1];
        return '';
      })
      .toLowerCase()
      .split(/[\\/]/)
      .map((part) => part.replace(/[\s_.()[\]-]+/g, ' ').trim())
      .filter(Boolean)
      .join('/');
    return { bare, fits };
  };
}

/** The parts of each path that the other lacks. The rest tells nothing of which is which. */
export function differences(one: string, other: string): string[] {
  const [own, theirs] = [one, other].map((path) => path.split(/[\\/]/));
  return [own.filter((part) => !theirs.includes(part)), theirs.filter((part) => !own.includes(part))].map(
    (parts) => parts.join('/'),
  );
}

/** A code as it stands in `de.json`, `values-pt-rBR/`, `app_zh_CN.ts` and `de.lproj/`. */
const CODES = /(?<![^\W_])[a-z]{2}(?:[-_](?:r?[A-Z]{2}|Han[st]))?(?![^\W_])/g;

/** The language that a path names, as against its counterpart's. Empty if there is none. */
export function languageIn(path: string, counterpart: string): string {
  const codesOf = (text: string): string[] =>
    (text.match(CODES) ?? []).map((code) => code.replace('-r', '-'));
  const others = codesOf(counterpart);
  return codesOf(path).findLast((code) => isLanguageCode(code) && !others.includes(code)) ?? '';
}
