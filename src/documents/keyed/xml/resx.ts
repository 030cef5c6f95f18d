/** .NET's resources. Those with a type are not text. */
import { writeInlines } from '../../../text/frame/inline.ts';
import type { DocumentOptions, Format } from '../../document.ts';
import { type Extraction, lineEndOf, type Merge, textFormat } from '../../text-format.ts';
import { childrenNamed, DECLARATION, textOf, type XmlElement } from '../../xml/tree.ts';
import { DIALECTS } from '../dialects.ts';
import { type Entry, readEntries } from '../entries.ts';
import { treeGraft } from '../graft/graft.ts';
import type { Part } from '../graft/part.ts';
import { escapeContent, parseResources, partsIn } from './resources.ts';

/** The form designer's notes on its controls, and properties of theirs that no one reads. */
const DESIGNERS = /^>>|\.(?:\w*ImageKey|Mask)$/;

const parse = (text: string, { name }: DocumentOptions): XmlElement =>
  parseResources(name, text, 'root', 'a resx file');

const isLocked = (data: XmlElement): boolean =>
  DESIGNERS.test(data.attributes.name ?? '') ||
  childrenNamed(data, 'comment').some((comment) => /\{Locked\}/i.test(textOf(comment)));

const outline = (text: string, options: DocumentOptions): Part[] =>
  partsIn(parse(text, options), (element) => ({
    name: `${element.name} ${element.attributes.name ?? ''}`,
    isUntranslatable: isLocked(element),
  }));

function read(text: string, extraction: Extraction): Merge {
  const root = parse(text, extraction);
  const lineEnd = lineEndOf(text);
  const entries = childrenNamed(root, 'data').flatMap((data): Entry[] => {
    const { name: key = '', type = 'System.String', mimetype } = data.attributes;
    if (mimetype || !/^System\.String(?:,|$)/.test(type)) return [];
    return childrenNamed(data, 'value').map((value) => ({
      key,
      start: value.contentStart,
      end: value.contentEnd,
      source: [textOf(value)],
      write: (inlines) => escapeContent(writeInlines(inlines)).replaceAll('\n', lineEnd),
      locked: isLocked(data),
    }));
  });
  return readEntries(text, extraction, DIALECTS.resx, entries);
}

export const extract: Format['extract'] = textFormat(read, DECLARATION);
export const graft: Format['graft'] = treeGraft({ read, outline, declaration: DECLARATION });
