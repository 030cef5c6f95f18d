/** Phrase's dialect, which writes its tags in the text: `{b>bold<b}`, `{1>a link<1}`, `{2}`, and `{j}` for a join. */
import { oneLine } from '../../base/lines.ts';
import { type Code, cutCodes, type Inline, mapText } from '../../text/frame/inline.ts';
import { escapeXml, inherited, type XmlElement } from '../xml/tree.ts';

const NAME = String.raw`(?:\d{1,9}|[bius^_]{1,6})`;
const PAIRED = new RegExp(String.raw`\{${NAME}>|<${NAME}\}`, 'g');
const LONE = /\{(?:\d{1,9}|j)\}/g;
const TAG = new RegExp(`${PAIRED.source}|${LONE.source}`, 'g');

export const isInPhrase = (element: XmlElement): boolean =>
  inherited(element, 'xmlns:m')?.includes('memsource.com') ?? false;

function codeOf(tag: string): Code {
  const [markup, name] = [escapeXml(tag), tag.slice(1, -1)];
  if (tag === '{j}') return { role: 'wall', markup };
  return { role: tag.endsWith('>') ? 'open' : tag.startsWith('<') ? 'close' : 'unknown', markup, name };
}

export const cutPhraseTags = (inlines: Inline[]): Inline[] =>
  mapText(inlines, (text) => cutCodes(text, TAG, codeOf));

/** A lone tag may be all that parts two words. */
export const withoutPhraseTags = (text: string): string =>
  oneLine(
    text
      .replace(PAIRED, '')
      .replace(new RegExp(String.raw`${LONE.source}(?=[\p{L}\p{N}])`, 'gu'), ' ')
      .replace(LONE, ''),
  );
