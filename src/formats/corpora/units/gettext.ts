/** PO and MO catalogues as translation units, one for each plural form. */
import { resolve } from 'node:path';
import { MAX_TEXT_LENGTH } from '../../../base/decoding.ts';
import { UserError } from '../../../base/errors.ts';
import { oneLine } from '../../../base/lines.ts';
import { numbersOf, parsePluralForms, pluralSources } from '../../../documents/keyed/plural-forms.ts';
import { inputName, type ReadOptions, streamText } from '../../../io/text-file.ts';
import { CHARSET, headerField, parsePo } from '../../../documents/keyed/po-syntax.ts';
import { sampleCount } from '../../../text/languages/plurals.ts';
import { isLanguageCode } from '../language-labels.ts';
import { readMoMessages } from './mo.ts';
import type { Unit } from './units.ts';

interface Message {
  ids: string[];
  forms: string[];
  context?: string;
  fuzzy?: boolean;
  line?: number;
}

/** From `it/LC_MESSAGES/app.mo`, `it.po`, `app.it.po` or `app-it_IT.po`. */
function languageInPath(path: string): string | undefined {
  const folder = /([^/\\]+)[/\\]LC_MESSAGES[/\\][^/\\]+$/.exec(resolve(path))?.[1];
  const name = /(?:^|[/\\._-])([a-z]{2}(?:[_-][A-Z]\w+)?(?:@\w+)?)\.[pmPM][oO](?:\.gz)?$/.exec(path)?.[1];
  return folder ?? (name && isLanguageCode(name) ? name : undefined);
}

/** `C` and `POSIX` are the locale of untranslated messages, which are English. */
const originalLanguage = (header: string | undefined): string | undefined =>
  headerField(header, 'X-Source-Language')?.replace(/^(?:C|POSIX)(?:\..*)?$/i, 'en');

/** Originals are English by custom, unless the catalogue translates them into English. */
function languagesOf(path: string, header: string | undefined, messages: Message[]): (string | undefined)[] {
  const named = headerField(header, 'Language');
  const target = named && named !== 'LANGUAGE' ? named : languageInPath(path);
  const changed = messages.filter(({ ids, forms }) => forms[0] && forms[0] !== ids[0]);
  const intoEnglish = target?.toLowerCase() === 'en' && 2 * changed.length > messages.length;
  return [originalLanguage(header) ?? (target && !intoEnglish ? 'en' : undefined), target];
}

function unitsOf(path: string, header: string | undefined, messages: Message[]): Unit[] {
  const [sourceLanguage, language] = languagesOf(path, header, messages);
  const rule = parsePluralForms(headerField(header, 'Plural-Forms'));
  const counts: (number | undefined)[] = [];
  const countOf = (form: number): number | undefined => (counts[form] ??= sampleCount(numbersOf(form, rule)));
  return messages.flatMap(({ ids, forms, context = '', fuzzy, line }) => {
    const [singular, plural = singular] = ids;
    // Each form is stored with the source that it will be asked for by.
    const sources = rule && forms.length > 1 ? pluralSources(singular, plural, rule) : [singular];
    const pairs =
      forms.length === 1
        ? ids.map((id) => [id, forms[0]])
        : forms.map((form, index) => [sources.at(index) ?? plural, form]);
    return pairs.map(([id, form], index) => ({
      variants: [
        { language: sourceLanguage, text: oneLine(id), laidOut: id.trim() },
        {
          language,
          text: oneLine(form),
          laidOut: form.trim(),
          count: forms.length > 1 ? countOf(index) : undefined,
        },
      ],
      sourceLanguage,
      context,
      fuzzy,
      line,
    }));
  });
}

export async function* readPoUnits(path: string, options: ReadOptions): AsyncIterable<Unit[]> {
  const name = inputName(path);
  let whole = '';
  for await (const text of streamText(path, options, CHARSET)) {
    whole += text;
    if (whole.length > MAX_TEXT_LENGTH)
      throw new UserError(`${name} holds over ${MAX_TEXT_LENGTH / 1e6} million characters. Split it`);
  }
  const { header, entries } = parsePo(name, whole);
  const messages = entries.map(({ msgctxt, msgid, msgidPlural, msgstr, flags, line }) => ({
    line,
    context: msgctxt?.text,
    ids: msgidPlural ? [msgid.text, msgidPlural.text] : [msgid.text],
    forms: msgstr.map(({ text }) => text),
    fuzzy: flags.includes('fuzzy'),
  }));
  yield unitsOf(path, header?.msgstr[0].text, messages);
}

export async function* readMoUnits(path: string, options: ReadOptions): AsyncIterable<Unit[]> {
  const messages = await readMoMessages(path, options);
  const header = messages.find(({ ids }) => ids[0] === '');
  yield unitsOf(
    path,
    header?.forms[0],
    messages.filter((message) => message !== header),
  );
}
