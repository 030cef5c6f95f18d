/** Which side of a corpus a file extension or a column heading stands for. */
import { primaryLanguage } from '../../text/language-code.ts';
import type { CorpusOptions, Side } from './sides.ts';

const SIDE_WORDS: Record<Side, string[]> = {
  from: ['source', 'src', 'original'],
  to: ['target', 'tgt', 'trg', 'translation'],
};

export const spelling = (code: string): string => code.toLowerCase().replaceAll('_', '-');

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

/** The language's name in each of `locales`, in lower case. */
function languageNames(code: string, locales: string[]): string[] {
  return locales.flatMap((locale) => {
    try {
      const names = new Intl.DisplayNames([primaryLanguage(locale), 'en'], {
        type: 'language',
        fallback: 'none',
      });
      return names.of(primaryLanguage(code))?.toLowerCase() ?? [];
    } catch {
      // Users may make up codes.
      return [];
    }
  });
}

/** "English (en-GB)" is both "english" and "en-gb"; "Source text" is "source". */
function headingLabels(heading: string): string[] {
  const text = heading.trim().toLowerCase();
  const parts =
    text.length > 60 ? null : /^([^()]+?)(?:[ _](?:text|sentence|segment)s?)? ?(?:\((.+)\))?$/.exec(text);
  return parts ? [parts[2] ?? parts[1], parts[1]] : [];
}

export function sideOfHeading(heading: string, options: CorpusOptions): Side | undefined {
  const { from, to } = options;
  const labels = headingLabels(heading);
  const only = (names: (side: Side) => string[]): Side | undefined => {
    const sides = (['from', 'to'] as const).filter((side) =>
      names(side).some((name) => labels.includes(name)),
    );
    return sides.length === 1 ? sides[0] : undefined;
  };
  // A language outranks a role, so that "Source (en)" can also be the target.
  return (
    labels.map((label) => sideOfCode(label, options)).find(Boolean) ??
    only((side) => languageNames(options[side], ['en', from, to])) ??
    only((side) => SIDE_WORDS[side])
  );
}

/** Whether a heading is the two-letter code or the English name of any language. */
export function namesLanguage(heading: string): boolean {
  const labels = headingLabels(heading);
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .some((code) => {
      const name = names.of(code)?.toLowerCase();
      return (
        name !== undefined && labels.some((label) => label === name || spelling(label).split('-')[0] === code)
      );
    });
}
