/** Which language, or which side of a corpus, a column heading stands for. */
import { primaryLanguage } from '../../../text/languages/language-code.ts';
import { ENGLISH_NAMES, isLanguageCode, sideOfCode, spelling } from '../language-labels.ts';
import type { CorpusOptions, Side } from '../sides.ts';

const ROLES: Record<Side, string[]> = {
  from: ['source', 'src', 'original', 'term', 'terms', 'msgid', 'termine', '原文', '用語'],
  to: ['target', 'tgt', 'trg', 'translation', 'translated', 'msgstr', 'traduzione', '訳文', '訳語', '译文'],
};
const OTHER_HEADING = /^(?:notes?|comments?|context|key|description|definition|status)$/;
const HEADING = /^([^()]+?)(?:[ _](?:text|sentence|segment|term|translation|language)s?)? ?(?:\((.+)\))?$/;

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

/** "English (en-GB)" is both "en-gb" and "english"; "Source text" is "source". */
function headingLabels(heading: string): string[] {
  const text = heading.trim().toLowerCase();
  const parts = text.length > 60 ? null : HEADING.exec(text);
  if (!parts) return [];
  // In "English (UK)" the brackets hold a region, not Ukrainian.
  const isRegion = codeOfName(parts[1]) && primaryLanguage(parts[2] ?? '') !== codeOfName(parts[1]);
  return isRegion ? [parts[1]] : [parts[2] ?? parts[1], parts[1]];
}

let codesByName: Map<string, string> | undefined;

/** The two-letter code of a language that is named in English or in itself. */
function codeOfName(name: string): string | undefined {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  codesByName ??= new Map(
    letters
      .flatMap((first) => letters.map((second) => first + second))
      .filter((code) => ENGLISH_NAMES.of(code) !== undefined)
      .flatMap((code) => languageNames(code, ['en', code]).map((name) => [name, primaryLanguage(code)])),
  );
  return codesByName.get(name);
}

export function languageOfHeading(heading: string): string | undefined {
  return headingLabels(heading)
    .map((label) => (isLanguageCode(label) ? label : codeOfName(label)))
    .find(Boolean);
}

function onlySide(heading: string, names: (side: Side) => string[]): Side | undefined {
  const labels = headingLabels(heading);
  const sides = (['from', 'to'] as const).filter((side) => names(side).some((name) => labels.includes(name)));
  return sides.length === 1 ? sides[0] : undefined;
}

export const roleOfHeading = (heading: string): Side | undefined => onlySide(heading, (side) => ROLES[side]);

/** The cells that name a language or a side, if the row has enough of them to be a header. */
export function tellingHeadings(row: string[]): string[] {
  const telling = row.filter((heading) => languageOfHeading(heading) ?? roleOfHeading(heading));
  // "ID" and "No" head row numbers more often than Indonesian and Norwegian.
  const sure = telling.filter((heading) => !/^(?:id|no)$/.test(spelling(heading)));
  if (sure.length > 1) return sure;
  // "No" beside "No" is a sentence pair, not Norwegian twice.
  if (new Set(telling.map(spelling)).size > 1) return telling;
  return row.some((heading) => OTHER_HEADING.test(spelling(heading))) ? sure : [];
}

/** The side of each heading. A language outranks a role, so that "Source (en)" can also be the target. */
export function sidesOfHeadings(headings: string[], options: CorpusOptions): (Side | undefined)[] {
  const locales = ['en', options.from, options.to];
  const names = { from: languageNames(options.from, locales), to: languageNames(options.to, locales) };
  const sides = headings.map(
    (heading) =>
      headingLabels(heading)
        .map((label) => sideOfCode(label, options))
        .find(Boolean) ?? onlySide(heading, (side) => names[side]),
  );
  const roles = headings.map((heading, index) =>
    (sides[index] ?? languageOfHeading(heading)) ? undefined : roleOfHeading(heading),
  );
  const missing = (['from', 'to'] as const).filter((side) => !sides.includes(side));
  // Beside "English", a lone "Translation" is the other language, whichever way one translates.
  const lone = missing.length === 1 && roles.filter(Boolean).length === 1;
  return roles.map((role, index) => sides[index] ?? missing.find((side) => role && (lone || side === role)));
}
