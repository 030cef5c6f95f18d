/** Which side of a corpus a language code stands for, in a file or in its name. */
import { lazy } from '../../base/lazy.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import type { CorpusOptions, Side } from './sides.ts';

const SCRIPT_MODIFIERS: Partial<Record<string, string>> = { latin: 'latn', cyrillic: 'cyrl' };

const englishNames = lazy(() => new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }));

export const englishName = (code: string): string | undefined => englishNames().of(code);

export const spelling = (code: string): string => code.trim().toLowerCase().replaceAll('_', '-');

/** 2 for the code itself, 1 for the same language written another way, and otherwise 0. */
function closeness(label: string, code: string): number {
  if (spelling(label) === spelling(code)) return 2;
  return /^[a-z]+(?:[-_][a-z\d]{2,4}){0,2}$/i.test(label) && primaryLanguage(label) === primaryLanguage(code)
    ? 1
    : 0;
}

export function sideOfCode(label: string, { from, to }: CorpusOptions): Side | undefined {
  const [asSource, asTarget] = [closeness(label, from), closeness(label, to)];
  if (asSource === asTarget) return undefined;
  const [side, other] = asSource > asTarget ? (['from', to] as const) : (['to', from] as const);
  // In "corpus.it-en" the second part is a language, not a region.
  const namesBoth = Math.max(asSource, asTarget) < 2 && spelling(label).endsWith(`-${spelling(other)}`);
  return namesBoth ? undefined : side;
}

/** The items labelled with `code` itself if there are any, and otherwise all of them. */
export function preferExact<T>(items: T[], label: (item: T) => string, code: string): T[] {
  const exact = items.filter((item) => spelling(label(item)) === spelling(code));
  return exact.length > 0 ? exact : items;
}

/** Reads `pt_BR.UTF-8` and `sr@latin` as well as proper tags. */
export function locale(code: string): Intl.Locale | undefined {
  const [tag, modifier] = spelling(code).split('@');
  try {
    const rest = tag.split('.')[0].split('-').slice(1);
    return new Intl.Locale([primaryLanguage(code), ...rest].join('-'), {
      script: SCRIPT_MODIFIERS[modifier],
    });
  } catch {
    // Users may make up codes.
    return undefined;
  }
}

/** `EN_us` gives `en-US`. */
export const standardCode = (code: string): string => locale(code)?.baseName ?? code.trim();

/** Whether a part of a file's name is a known two-letter code, perhaps with a script or region. */
export const isLanguageCode = (text: string): boolean =>
  /^[a-z]{2}(?:[-_](?:[a-z]{2}|\d{3}|han[st]|latn|cyrl)){0,2}(?:@\w+)?$/i.test(text) &&
  englishName(text.slice(0, 2)) !== undefined;

/** How well a file's `label` serves for `code`; 0 if it does not. */
export function fit(label: string, code: string): number {
  if (standardCode(label).toLowerCase() === standardCode(code).toLowerCase()) return 4;
  if (primaryLanguage(label) !== primaryLanguage(code)) return 0;
  const [found, wanted] = [locale(label)?.maximize(), locale(code)?.maximize()];
  if (found?.baseName === wanted?.baseName) return 3;
  if (found?.script === wanted?.script) return 2;
  // zh-TW is no stand-in for zh-CN, but plain zh is open to both.
  return [label, code].some((tag) => /^[a-z]+$/i.test(tag)) ? 1 : 0;
}
