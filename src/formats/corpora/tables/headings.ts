/** Which language, or which side of a corpus, a column heading stands for. */
import { primaryLanguage } from '../../../text/languages/language-code.ts';
import { isLanguageCode, sideOfCode, spelling } from '../language-labels.ts';
import type { CorpusOptions, Side } from '../sides.ts';
import { codeOfName, languageNames, ROLES, withoutFiller } from './heading-words.ts';

const OTHER_HEADING = /^(?:notes?|comments?|context|key|description|definition|status)$/;
const HEADING = /^([^()]+?) ?(?:\((.+)\))?:?$/;

/** "English (en-GB)" is both "en-gb" and "english"; "Source text" is "source". */
function headingLabels(heading: string): string[] {
  const text = heading.trim().normalize().toLowerCase();
  const parts = text.length > 60 ? null : HEADING.exec(text);
  if (!parts) return [];
  const [name, remark] = [withoutFiller(parts[1]), parts.at(2)];
  // In "English (UK)" the brackets hold a region, not Ukrainian.
  const isRegion = codeOfName(name) && primaryLanguage(remark ?? '') !== codeOfName(name);
  return isRegion ? [name] : [remark ?? name, name];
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

/** Whether cells say one thing in different words, as the pairs "German, tedesco" and "source, sorgente" do. */
function areSynonyms(cells: string[]): boolean {
  const words = cells.map((cell) => headingLabels(cell)[0]);
  const meanings = cells.map((cell) => languageOfHeading(cell) ?? roleOfHeading(cell));
  return new Set(meanings).size === 1 && new Set(words).size > 1 && !words.some(isLanguageCode);
}

/** The cells that name a language or a side, if the row has enough of them to be a header. */
export function tellingHeadings(row: string[]): string[] {
  const telling = row.filter((heading) => languageOfHeading(heading) ?? roleOfHeading(heading));
  if (areSynonyms(telling)) return [];
  // "ID" and "No" head row numbers more often than Indonesian and Norwegian.
  const sure = telling.filter((heading) => !/^(?:id|no)$/.test(spelling(heading)));
  if (sure.length > 1) return sure;
  // "No" beside "No" is a sentence pair, not Norwegian twice.
  if (new Set(telling.map(spelling)).size > 1) return telling;
  return row.some((heading) => OTHER_HEADING.test(spelling(heading))) ? sure : [];
}

/** The side of each heading. A language outranks a role, so that "Source (en)" can also be the target. */
export function sidesOfHeadings(headings: string[], options: CorpusOptions): (Side | undefined)[] {
  const names = { from: languageNames(options.from), to: languageNames(options.to) };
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
