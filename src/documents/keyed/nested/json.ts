/** JSON: Flutter's ARB, the messages of browser extensions, and nested tables, which i18next's are. */
import type { DocumentOptions, Format } from '../../document.ts';
import { type Extraction, type Merge, textFormat } from '../../text-format.ts';
import { DIALECTS } from '../dialects.ts';
import { readEntries } from '../entries.ts';
import { treeGraft } from '../graft/graft.ts';
import type { Part } from '../graft/part.ts';
import { membersOf, parseJson } from './json-tree.ts';
import {
  entriesIn,
  entryOf,
  type Member,
  memberNamed,
  partOf,
  relabel,
  tableOf,
  type Text,
  textOf,
  underLanguage,
} from './members.ts';

/** FormatJS describes its messages as extensions do, under another name. */
const MESSAGE_FIELDS = ['message', 'defaultMessage'];
const OTHER_FIELDS = ['description', 'placeholders', 'id', 'meaning'];

const isArb = (members: Member[], { name }: Extraction): boolean =>
  /\.arb$/i.test(name) || members.some((member) => member.name === '@@locale');

function readArb(text: string, members: Member[], extraction: Extraction): Merge {
  const byName = new Map(members.map((member) => [member.name, member]));
  const entries = members.flatMap((member) => {
    const value = textOf(member);
    if (!value || member.name.startsWith('@')) return [];
    const type = textOf(memberNamed(tableOf(byName.get(`@${member.name}`)), 'type'))?.text;
    return { ...entryOf(member.name, value), locked: type === 'image' || type === 'css' };
  });
  const locale = textOf(byName.get('@@locale'));
  const labels = locale
    ? [relabel(locale, locale.text, '@@locale', extraction, (code) => code.replaceAll('-', '_'))]
    : [];
  return readEntries(text, extraction, DIALECTS.arb, entries, labels);
}

/** The text of `{"message": "…", "description": "…"}`. */
function describedText(member: Member): Text | undefined {
  const fields = tableOf(member)?.filter(({ name }) => !OTHER_FIELDS.includes(name));
  return fields?.length === 1 && MESSAGE_FIELDS.includes(fields[0].name) ? textOf(fields[0]) : undefined;
}

/** `$schema`, MediaWiki's `@metadata` and their kin describe the file. */
const isMessage = ({ name }: Member): boolean => !/^(?:\$schema$|@)/.test(name);

function outline(text: string, options: DocumentOptions): Part[] {
  const all = membersOf(text, parseJson(options.name, text));
  const own = all.filter(isMessage);
  // A message goes with its placeholders.
  if (own.every(describedText)) return all;
  const { members } = underLanguage(own, options);
  return (members === own ? all : members).map(partOf);
}

function read(text: string, extraction: Extraction): Merge {
  const all = membersOf(text, parseJson(extraction.name, text));
  if (isArb(all, extraction)) return readArb(text, all, extraction);
  const own = all.filter(isMessage);
  const described = own.flatMap((member) => {
    const value = describedText(member);
    return value ? entryOf(member.name, value) : [];
  });
  if (described.length === own.length) return readEntries(text, extraction, DIALECTS.extension, described);
  const { members, labels } = underLanguage(own, extraction);
  return readEntries(text, extraction, DIALECTS.json, entriesIn(text, members), labels);
}

export const extract: Format['extract'] = textFormat(read);
export const graft: Format['graft'] = treeGraft({ read, outline, mayIndent: true });
