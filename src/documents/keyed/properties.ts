/** Java's resource bundles. */
import dotProperties, { type Pair } from 'dot-properties';
import { writeInlines } from '../../text/frame/inline.ts';
import type { Format } from '../document.ts';
import { type Extraction, type Merge, textFormat } from '../text-format.ts';
import { DIALECTS } from './dialects.ts';
import { type Entry, readEntries } from './entries.ts';
import { backslashed, isAscii, toAscii, withLineFeeds } from './escapes.ts';
import { treeGraft } from './graft/graft.ts';
import type { Part } from './graft/part.ts';

const pairsOf = (text: string): Required<Pair>[] =>
  dotProperties
    .parseLines(withLineFeeds(text), true)
    .filter(({ type }) => type === 'PAIR') as Required<Pair>[];

const outline = (text: string): Part[] =>
  pairsOf(text).map(({ key, range: [start, , , end] }) => ({ name: key, start, end }));

function read(text: string, extraction: Extraction): Merge {
  // Java reads a bundle as Latin-1 or as UTF-8, by its version. Escapes are right in both.
  const keepsToAscii = isAscii(text) || extraction.encoding !== undefined;
  const write: Entry['write'] = (inlines) => {
    const value = backslashed(writeInlines(inlines), /[\\\n\r\t]|^[ \f=:]/g);
    return keepsToAscii ? toAscii(value) : value;
  };
  const entries = pairsOf(text).map(({ key, value, range: [, , start, end] }) => ({
    key,
    start,
    end,
    source: [value],
    write,
  }));
  return readEntries(text, extraction, DIALECTS.properties, entries);
}

export const extract: Format['extract'] = textFormat(read);
export const graft: Format['graft'] = treeGraft({ read, outline });
