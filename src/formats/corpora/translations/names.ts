/** How the names of files and folders tell of their language. */
import { primaryLanguage } from '../../../text/languages/language-code.ts';
import { fit, isLanguageCode } from '../language-labels.ts';
import type { Side } from '../sides.ts';

export type Languages = Record<Side, string>;

/** What may follow a language's code: `pt-rBR`, `zh_Hans_CN`, `b+sr+Latn`, `es-419`. */
const SUBTAG = /^(?:[Hh]an[st]|Latn|Cyrl|Arab|r?[A-Z]{2}|419)$/;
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
  const [source, target] = sides.map(({ code }) => primaryLanguage(code));

  /** The words of a folder's or file's name that name no language. */
  function readPart(part: string, fits: Name['fits']): string[] {
    // Web sites write their regions in lower case.
    const cased = part.replace(/^[a-z]{2}[-_][a-z]{2}(?=$|\.)/, (code) => code.toUpperCase());
    const words = cased.replace(/\bb\+/, '').match(/[\p{L}\p{M}\p{N}]+|[^\s_.+()[\]-]/gu) ?? [];
    const rest: string[] = [];
    for (let at = 0; at < words.length;) {
      const word = words[at++].toLowerCase();
      const isCode = word.length <= 3 && [source, target].includes(primaryLanguage(word));
      let label = word;
      // In `report_EN_DE`, what looks like a region is the language that it was translated into.
      if (word === source && source !== target && words.at(at)?.toLowerCase() === target) continue;
      while (isCode && SUBTAG.test(words.at(at) ?? '')) label += `-${words[at++].replace(/^r/, '')}`;
      const found = sides.map(({ code, words: own }) => (own.has(word) ? 1 : isCode ? fit(label, code) : 0));
      const best = Math.max(...found);
      const { side } = sides[found.indexOf(best)];
      if (best === 0) rest.push(label);
      // Between two regions of one language, a name tells only if it suits one better.
      else if (found[0] !== found[1]) fits[side] = Math.max(fits[side], best);
    }
    return rest;
  }

  return (path) => {
    const fits = { from: 0, to: 0 };
    const parts = path
      .normalize()
      .split(/[\\/]/)
      .map((part) => readPart(part, fits).join(' '));
    return { bare: parts.filter(Boolean).join('/'), fits };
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
