/** Messages in nested tables, as JSON and YAML both hold them. */
import { UserError } from '../../../base/errors.ts';
import { writeInlines } from '../../../text/frame/inline.ts';
import { isSameLanguage } from '../../../text/languages/language-code.ts';
import { type DocumentOptions, isOtherLanguage, languageTag, wrongLanguage } from '../../document.ts';
import type { Edit, Span } from '../../text-format.ts';
import type { Entry } from '../entries.ts';
import { settingsIn } from './settings.ts';
import type { Part } from '../graft/part.ts';
import { CATEGORIES } from '../../../text/languages/plurals.ts';

export interface Text extends Span {
  text: string;
  /** In the same style, if that can hold it. */
  write: (text: string) => string;
}

/** The items of a list are members too, named by their positions. */
export interface Member extends Omit<Part, 'parts'> {
  /** Missing if it is neither text nor a table: a number, say. */
  value?: Text | Member[];
  key?: Key;
}

export interface Key extends Span {
  write: (name: string) => string;
  /** What lies between this member and one that is added before it. */
  separator: () => string;
}

/** i18next's `file_one` and `place_ordinal_two`, or a bare `one` in the plural's own table. */
const PLURAL_NAME = new RegExp(`^(|.*[_.])(${CATEGORIES.join('|')})$`, 's');
const LANGUAGE = /^[a-z]{2,3}(?:[-_][A-Za-z\d]{2,4}){0,2}$/;

export const tableOf = (member?: Member): Member[] | undefined =>
  Array.isArray(member?.value) ? member.value : undefined;
export const textOf = (member?: Member): Text | undefined =>
  Array.isArray(member?.value) ? undefined : member?.value;
export const memberNamed = (members: Member[] | undefined, name: string): Member | undefined =>
  members?.find((member) => member.name === name);

export const partOf = (member: Member): Part => ({ ...member, parts: tableOf(member)?.map(partOf) });

export function entryOf(key: string, { start, end, text, write }: Text): Entry {
  return { key, start, end, source: [text], write: (inlines) => write(writeInlines(inlines)) };
}

/** What the names of each plural's forms start with. A lone `gender_other` is no plural. */
function pluralPrefixes(members: Member[]): Set<string> {
  const texts = new Map(members.map((member) => [member.name, textOf(member)?.text]));
  const prefixes = members.flatMap((member) => {
    const [, prefix, category] = PLURAL_NAME.exec(member.name) ?? [];
    // Russian has no whole number for `other`, so its translators leave that out.
    if (category === 'few' && texts.get(`${prefix}one`) !== undefined) return prefix;
    const other = category === 'other' ? textOf(member)?.text : undefined;
    if (other === undefined) return [];
    const isAlone = prefix === '' && members.length === 1;
    return texts.get(`${prefix}one`) !== undefined || isAlone || /\{\W{0,3}count\b/i.test(other)
      ? prefix
      : [];
  });
  return new Set(prefixes);
}

/** Every text in the tables, under its path: `menu.file.open`. */
export function entriesIn(file: string, members: Member[], path = '', isItem = false): Entry[] {
  const prefixes = pluralPrefixes(members);
  const settings = settingsIn(
    members.flatMap(({ name, value }) => (value && !Array.isArray(value) ? { name, text: value.text } : [])),
    isItem,
  );
  return members.flatMap(({ name, value, key }) => {
    if (!value) return [];
    if (Array.isArray(value)) return entriesIn(file, value, `${path}${name}.`, !key);
    const [, prefix, category] = PLURAL_NAME.exec(name) ?? [];
    if (!key || !prefixes.has(prefix))
      return { ...entryOf(path + name, value), isSetting: settings.has(name) };
    const colon = /^\s*:[ \t]*$/.exec(file.slice(key.end, value.start))?.[0] ?? ': ';
    return {
      ...entryOf((path + prefix).slice(0, -1), value),
      form: {
        category,
        type: prefix.endsWith('_ordinal_') ? 'ordinal' : 'cardinal',
        start: key.start,
        sibling: (added: string, written: string) =>
          key.write(prefix + added) + colon + written + key.separator(),
      },
    };
  });
}

function namesLanguage({ name }: Member, { from }: DocumentOptions): boolean {
  if (!LANGUAGE.test(name)) return false;
  // Of three letters, too many words are also codes: `app`, `nav`.
  const isKnown =
    /^..(?:$|[-_])/.test(name) && Intl.PluralRules.supportedLocalesOf(name.slice(0, 2)).length > 0;
  return isKnown || (from !== '' && isSameLanguage(name, from));
}

/** Rails puts all messages under the code of their language. That is no part of their keys, and becomes the target's. */
export function underLanguage(
  members: Member[],
  options: DocumentOptions,
): { members: Member[]; labels: Edit[] } {
  const [root] = members;
  const inner = tableOf(root) ?? (members.length === 1 && root.isEmpty ? [] : undefined);
  const areLanguages = members.every(
    (member) => (member.isEmpty ?? tableOf(member)) && namesLanguage(member, options),
  );
  if (!inner || !root.key || !areLanguages) return { members, labels: [] };
  if (members.length > 1) {
    const names = members.map(({ name }) => name).join(', ');
    throw new UserError(`${options.name} holds several languages: ${names}. Give each a file of its own`);
  }
  return { members: inner, labels: [relabel(root.key, root.name, 'the root key', options)] };
}

/** The edit that makes a label of the source's language name the target's. */
export function relabel(
  { start, end, write }: Text | Key,
  label: string,
  field: string,
  options: DocumentOptions,
  spell: (code: string) => string = languageTag,
): Edit {
  if (isOtherLanguage(label, options.from)) throw wrongLanguage(options, field, label);
  return { start, end, text: write(options.to ? spell(options.to) : label) };
}
