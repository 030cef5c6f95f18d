import { UserError } from '../../base/errors.ts';
import { oneLine } from '../../base/lines.ts';
import { describeFlag } from '../../check/summary.ts';
import { findAccelerator } from '../../text/frame/accelerators.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { sampleCount } from '../../text/languages/plurals.ts';
import { CHARSET, headerField, parsePo, type PoCatalogue, type PoEntry } from './po-syntax.ts';
import {
  type DocumentOptions,
  type Format,
  isOtherLanguage,
  type Segment,
  wrongLanguage,
} from '../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  insertion,
  lineEndOf,
  type Merge,
  textFormat,
  type TranslationOf,
} from '../text-format.ts';
import { treeGraft } from './graft/graft.ts';
import { keyOf, outline, prepare } from './po-outline.ts';
import {
  numbersOf,
  parsePluralForms,
  type PluralForms,
  pluralFormsOf,
  pluralSources,
} from './plural-forms.ts';
import { syntaxOf } from './po-flags.ts';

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

/** Flags are translators' comments, since `msgmerge` keeps those. */
const FLAG_COMMENT = '# tsuji: ';
/** `msgfmt` lets a plural form leave out the count if it serves no more than these few numbers. */
const FEW_NUMBERS = 5;

const isTranslated = ({ msgstr }: PoEntry): boolean => msgstr.some(({ text }) => text);

function writeField(keyword: string, text: string, lineEnd: string): string {
  const lines = text
    .split(/(?<=\n)/)
    .map((line) => `"${Array.from(line, (unit) => (ESCAPES[unit] ? `\\${ESCAPES[unit]}` : unit)).join('')}"`);
  return `${keyword} ${(lines.length > 1 ? ['""', ...lines] : lines).join(lineEnd)}`;
}

/** The header's text with the fields that a translation needs. A template's plural forms are not the language's. */
function completeHeader({ header, entries }: PoCatalogue, options: DocumentOptions): string {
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
    (!language || (isOtherLanguage(language, options.to) && !isOtherLanguage(language, options.from)));
  if (!isTemplate && isOtherLanguage(language, options.to))
    throw wrongLanguage(options, 'Language', language);
  if (isTemplate || !language) set('Language', options.to.replaceAll('-', '_'));
  if (!/charset=\s*(?!CHARSET)\w/.test(text)) set('Content-Type', 'text/plain; charset=UTF-8');

  const given = headerField(text, 'Plural-Forms');
  const needed = given !== undefined || entries.some(({ msgidPlural }) => msgidPlural);
  const known = pluralFormsOf(options.to);
  if (needed && known && (isTemplate || !parsePluralForms(given))) set('Plural-Forms', known);
  return text;
}

function markFuzzy({ flags, comments, msgctxt, msgid }: PoEntry, isFuzzy: boolean, lineEnd: string): Edit[] {
  if (flags.includes('fuzzy') === isFuzzy) return [];
  if (!isFuzzy) {
    return comments
      .filter(({ text }) => text.startsWith('#,'))
      .map(({ start, text }) => ({ start, end: start + text.length, text: text.replace(/, *fuzzy\b/, '') }));
  }
  const flagLine = comments.find(({ text }) => text.startsWith('#,'));
  if (flagLine) return [insertion(flagLine.start + '#,'.length, flags.length > 0 ? ' fuzzy,' : ' fuzzy')];
  const next = comments.find(({ text }) => text.startsWith('#|')) ?? msgctxt ?? msgid;
  return [insertion(next.start, `#, fuzzy${lineEnd}`)];
}

/** Puts these in place of the flags of an earlier run. */
function writeFlags({ comments, msgctxt, msgid }: PoEntry, messages: string[], lineEnd: string): Edit[] {
  const starts = [...comments, msgctxt ?? msgid].map(({ start }) => start);
  const stale = comments.flatMap(({ text }, at) =>
    text.startsWith(FLAG_COMMENT) ? { start: starts[at], end: starts[at + 1], text: '' } : [],
  );
  const lines = [...new Set(messages)].map((message) => FLAG_COMMENT + oneLine(message) + lineEnd);
  return [insertion(starts[0], lines.join('')), ...stale];
}

function pluralOf({ msgidPlural }: PoEntry, form: number, forms?: PluralForms): Segment['plural'] {
  if (!msgidPlural) return undefined;
  const numbers = numbersOf(form, forms);
  return {
    source: msgidPlural.text,
    mayOmitCount: numbers.length <= FEW_NUMBERS,
    count: sampleCount(numbers),
  };
}

/** The text that each `msgstr` translates. */
function sourcesOf(entry: PoEntry, forms: PluralForms | undefined, { name, to }: DocumentOptions): string[] {
  const { msgid, msgidPlural, msgstr } = entry;
  if (!msgidPlural) return [msgid.text];
  if (forms) return pluralSources(msgid.text, msgidPlural.text, forms);
  if (!to || isTranslated(entry)) return msgstr.map((_, form) => (form === 0 ? msgid : msgidPlural).text);
  throw new UserError(
    `${name} has plurals, and those of "${to}" are not known. Give its header a Plural-Forms field`,
  );
}

/** `segments` has one for each of the entry's forms. */
function writeEntry(
  entry: PoEntry,
  segments: Segment[],
  translationOf: TranslationOf,
  lineEnd: string,
): Edit[] {
  if (segments.map(translationOf).every((translation) => !translation || translation.copied)) return [];
  const { msgidPlural, msgstr } = entry;
  const fields = segments.map((segment, form) => {
    const inlines = translationOf(segment)?.inlines ?? segment.target ?? [];
    return writeField(msgidPlural ? `msgstr[${form}]` : 'msgstr', writeInlines(inlines), lineEnd);
  });
  const flags = segments.flatMap((segment) => translationOf(segment)?.flags ?? []);
  return [
    ...writeFlags(entry, flags.map(describeFlag), lineEnd),
    ...markFuzzy(entry, !segments.every((segment) => translationOf(segment)?.reviewed), lineEnd),
    { start: msgstr[0].start, end: msgstr[msgstr.length - 1].end, text: fields.join(lineEnd) },
  ];
}

function read(text: string, extraction: Extraction): Merge {
  const catalogue = parsePo(extraction.name, text);
  const { header, entries } = catalogue;
  const headerText = completeHeader(catalogue, extraction);
  const forms = parsePluralForms(headerField(headerText, 'Plural-Forms'));
  const words = new Set(entries.flatMap(({ msgid }) => msgid.text.toLowerCase().split(/[^\p{L}_]+/u)));

  const segments = entries.map((entry) =>
    sourcesOf(entry, forms, extraction).map((message, form) => {
      const { msgid, msgstr, flags } = entry;
      const source = [message];
      return extraction.add(msgid.start, {
        source,
        syntax: { ...syntaxOf(flags), accelerator: findAccelerator(source, (word) => words.has(word)) },
        target: isTranslated(entry) ? [msgstr.at(form)?.text ?? ''] : undefined,
        key: keyOf(entry) + (entry.msgidPlural ? `[${form}]` : ''),
        isConfirmed: isTranslated(entry) && !flags.includes('fuzzy'),
        sense: `${form} ${entry.msgctxt?.text ?? ''}`,
        context: entry.msgctxt?.text ?? '',
        plural: pluralOf(entry, form, forms),
      });
    }),
  );
  const kept = entries.filter(isTranslated).length;
  if (kept > 0) extraction.note(`kept the translations of ${kept} of ${entries.length} messages`);

  return (translationOf) => {
    const lineEnd = lineEndOf(text);
    const edits = entries.flatMap((entry, at) => writeEntry(entry, segments[at], translationOf, lineEnd));
    if (edits.length === 0) return text;
    const field = writeField('msgstr', headerText, lineEnd);
    if (!header) edits.unshift(insertion(0, `msgid ""${lineEnd}${field}${lineEnd}${lineEnd}`));
    else if (headerText !== header.msgstr[0].text) edits.push({ ...header.msgstr[0], text: field });
    return applyEdits(text, edits);
  };
}

export const extract: Format['extract'] = textFormat(read, CHARSET);
export const graft: Format['graft'] = treeGraft({ read, outline, prepare, declaration: CHARSET });
