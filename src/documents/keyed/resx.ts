/** .NET's resources. Those with a type are not text. */
import { writeInlines } from '../../text/frame/inline.ts';
import type { Format } from '../document.ts';
import { type Extraction, lineEndOf, type Merge, textFormat } from '../text-format.ts';
import { childrenNamed, DECLARATION, textOf } from '../xml/tree.ts';
import { DIALECTS } from './dialects.ts';
import { type Entry, readEntries } from './entries.ts';
import { escapeContent, parseResources } from './xml-resources.ts';

/** The form designer's notes on its controls, and properties of theirs that no one reads. */
const DESIGNERS = /^>>|\.(?:\w*ImageKey|Mask)$/;

function read(text: string, extraction: Extraction): Merge {
  const root = parseResources(extraction.name, text, 'root', 'a resx file');
  const lineEnd = lineEndOf(text);
  const entries = childrenNamed(root, 'data').flatMap((data): Entry[] => {
    const { name: key = '', type = 'System.String', mimetype } = data.attributes;
    if (mimetype || !/^System\.String(?:,|$)/.test(type)) return [];
    const isLocked = childrenNamed(data, 'comment').some((comment) => /\{Locked\}/i.test(textOf(comment)));
    return childrenNamed(data, 'value').map((value) => ({
      key,
      start: value.contentStart,
      end: value.contentEnd,
      source: [textOf(value)],
      write: (inlines) => escapeContent(writeInlines(inlines)).replaceAll('\n', lineEnd),
      locked: isLocked || DESIGNERS.test(key),
    }));
  });
  return readEntries(text, extraction, DIALECTS.resx, entries);
}

export const extract: Format['extract'] = textFormat(read, DECLARATION);
