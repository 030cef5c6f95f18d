import { UserError } from '../../base/errors.ts';
import { range } from '../../base/lists.ts';
import { findPlaceholders } from '../../text/frame/placeholders.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { headerField, parsePo, type PoCatalogue, type PoEntry } from './po-syntax.ts';
import {
  applyEdits,
  type Edit,
  insertion,
  isOtherLanguage,
  type Job,
  lineEndOf,
  wrongLanguage,
} from '../document.ts';
import { parsePluralForms, type PluralForms, pluralFormsOf } from './plural-forms.ts';
import { syntaxOf } from './po-flags.ts';

export const declaration = /"Content-Type:[^"\n]*?charset=\s*(?!CHARSET)([\w.:-]+)/i;

const ESCAPES: Record<string, string> = {
  '\n': 'n',
  '\t': 't',
  '\r': 'r',
  '\x07': 'a',
  '\b': 'b',
  '\f': 'f',
  '\v': 'v',
  '"': '"',
  '\\': '\\',
};

const isTranslated = ({ msgstr }: PoEntry): boolean => msgstr.some(({ text }) => text);

function writeField(keyword: string, text: string, lineEnd: string): string {
  const lines = text
    .split(/(?<=\n)/)
    .map((line) => `"${Array.from(line, (unit) => (ESCAPES[unit] ? `\\${ESCAPES[unit]}` : unit)).join('')}"`);
  return `${keyword} ${(lines.length > 1 ? ['""', ...lines] : lines).join(lineEnd)}`;
}

/** The header's text with the fields that a translation needs. A template's plural forms are not the language's. */
function completeHeader({ header, entries }: PoCatalogue, job: Job): string {
  let text = header?.msgstr[0].text ?? '';
  const set = (name: string, value: string): void => {
    const field = new RegExp(`^${name}:.*`, 'im');
    text = field.test(text)
      ? text.replace(field, () => `${name}: ${value}`)
      : `${text.replace(/[^\n]$/, '$&\n')}${name}: ${value}\n`;
  };
  const language = headerField(text, 'Language');
  const isTemplate =
    !entries.some(isTranslated) &&
    (!language || (isOtherLanguage(language, job.to) && !isOtherLanguage(language, job.from)));
  if (!isTemplate && isOtherLanguage(language, job.to)) throw wrongLanguage(job, 'Language', language);
  if (isTemplate || !language) set('Language', job.to.replaceAll('-', '_'));
  if (!/charset=\s*(?!CHARSET)\w/.test(text)) set('Content-Type', 'text/plain; charset=UTF-8');

  const given = headerField(text, 'Plural-Forms');
  const needed = given !== undefined || entries.some(({ msgidPlural }) => msgidPlural);
  const known = pluralFormsOf(job.to);
  if (needed && known && (isTemplate || !parsePluralForms(given))) set('Plural-Forms', known);
  return text;
}

/** The message that each plural form is translated from. */
function pluralSources(singular: string, plural: string, { count, formOf }: PluralForms): string[] {
  const placeholders = (text: string): string =>
    String(findPlaceholders(text).map((at) => text.slice(...at)));
  // Russian says 21 as it says 1, and there "one file" will not do for "%d files".
  const onlyOne = range(200).every((n) => n < 2 || formOf(n) !== formOf(1));
  const fits = onlyOne || (count > 1 && placeholders(singular) === placeholders(plural));
  return range(count).map((form) => (fits && form === formOf(1) ? singular : plural));
}

function markFuzzy({ flags, comments, msgctxt, msgid }: PoEntry, lineEnd: string): Edit[] {
  if (flags.includes('fuzzy')) return [];
  const flagLine = comments.find(({ text }) => text.startsWith('#,'));
  if (flagLine) return [insertion(flagLine.start + '#,'.length, flags.length > 0 ? ' fuzzy,' : ' fuzzy')];
  const next = comments.find(({ text }) => text.startsWith('#|')) ?? msgctxt ?? msgid;
  return [insertion(next.start, `#, fuzzy${lineEnd}`)];
}

export function translate(text: string, job: Job): string {
  const catalogue = parsePo(job.name, text);
  const { header, entries } = catalogue;
  const lineEnd = lineEndOf(text);
  const headerText = completeHeader(catalogue, job);
  const forms = parsePluralForms(headerField(headerText, 'Plural-Forms'));
  const words = new Set(entries.flatMap(({ msgid }) => msgid.text.toLowerCase().split(/[^\p{L}_]+/u)));

  const edits = entries.flatMap((entry): Edit[] => {
    if (isTranslated(entry)) return [];
    const { msgid, msgidPlural, msgstr, flags } = entry;
    if (msgidPlural && !forms) {
      throw new UserError(
        `${job.name} has plurals, and those of "${job.to}" are not known. Give its header a Plural-Forms field`,
      );
    }
    const sources = msgidPlural && forms ? pluralSources(msgid.text, msgidPlural.text, forms) : [msgid.text];
    const options = { ...syntaxOf(flags), isWord: (word: string) => words.has(word) };
    // Java doubles the apostrophe of "don''t".
    const plain = (source: string): string =>
      flags.includes('java-format') ? source.replace(/(?<=\p{L})''(?=\p{L})/gu, "'") : source;
    const translations = new Map(
      [...new Set(sources)].map((source) => [source, job.translate([plain(source)], options)]),
    );
    if ([...translations.values()].every(({ confidence }) => confidence === undefined)) return [];
    const fields = sources.map((source, form) =>
      writeField(
        msgidPlural ? `msgstr[${form}]` : 'msgstr',
        writeInlines(translations.get(source)?.inlines ?? []),
        lineEnd,
      ),
    );
    return [
      ...markFuzzy(entry, lineEnd),
      { start: msgstr[0].start, end: msgstr[msgstr.length - 1].end, text: fields.join(lineEnd) },
    ];
  });

  const kept = entries.filter(isTranslated).length;
  if (kept > 0) job.note(`kept the translations of ${kept} of ${entries.length} messages`);
  if (edits.length === 0) return text;
  const field = writeField('msgstr', headerText, lineEnd);
  if (!header) edits.unshift(insertion(0, `msgid ""${lineEnd}${field}${lineEnd}${lineEnd}`));
  else if (headerText !== header.msgstr[0].text) edits.push({ ...header.msgstr[0], text: field });
  return applyEdits(text, edits);
}
