/** A catalogue's entries, for adding to one that exists. */
import type { DocumentOptions } from '../document.ts';
import type { Part } from './graft/part.ts';
import { parsePo, type PoEntry } from './po-syntax.ts';

/** The lines of one obsolete entry. */
const OBSOLETE =
  /(?:^#~\|.*\r?\n)*(?:^#~ ?msgctxt.*\r?\n(?:#~ ?".*\r?\n)*)?^#~ ?msgid .*(?:\r?\n#~ ?(?:"|msgid_plural|msgstr).*)+/gm;

export const keyOf = ({ msgctxt, msgid }: PoEntry): string =>
  msgctxt ? `${msgctxt.text}|${msgid.text}` : msgid.text;

export function outline(text: string, { name }: DocumentOptions): Part[] {
  const { header, entries } = parsePo(name, text);
  return [...(header ? [header] : []), ...entries]
    .map((entry) => ({
      name: keyOf(entry),
      start: (entry.comments.at(0) ?? entry.msgctxt ?? entry.msgid).start,
      end: entry.msgstr[entry.msgstr.length - 1].end,
    }))
    .sort((a, b) => a.start - b.start);
}

/** A message that has come back gets its old translation again, as from `msgmerge`. It may not stand twice. */
export function prepare(old: string, fresh: string, { name }: DocumentOptions): string {
  const lacking = new Set(parsePo(name, fresh).entries.map(keyOf));
  for (const entry of parsePo(name, old).entries) lacking.delete(keyOf(entry));
  return old.replace(OBSOLETE, (lines) => {
    const revived = lines.replace(/^#~\|/gm, '#|').replace(/^#~ ?/gm, '');
    return parsePo(name, revived).entries.some((entry) => lacking.delete(keyOf(entry))) ? revived : lines;
  });
}
