/** ICU messages choose a text by a number or a keyword: `{n, plural, one {# file} other {# files}}`. */
import { type Code, cutCodes, type Inline, isCode, mapText } from '../../text/frame/inline.ts';

const BRANCH = String.raw`\s{0,99}=?[\w\-]{1,64}\s{0,99}\{`;
const CHOICE = String.raw`\{\s{0,99}[\w.]{1,64}\s{0,9},\s{0,99}(plural|selectordinal|select)\s{0,9},(?:\s{0,99}offset: ?\d{1,9})?${BRANCH}`;
const STARTS_CHOICE = new RegExp(CHOICE);
const SYNTAX = new RegExp(
  String.raw`${CHOICE}|'[{}#][^']{0,200}'|\{[^{}]{0,200}\}|\}${BRANCH}|\}\s{0,99}\}|#`,
  'g',
);

export const hasChoice = (text: string): boolean => STARTS_CHOICE.test(text);

/** Makes walls of the syntax of choices, so that each branch is translated by itself, and words of `#`. */
export function cutChoices(inlines: Inline[]): Inline[] {
  if (!inlines.some((inline) => !isCode(inline) && hasChoice(inline))) return inlines;
  const kinds: string[] = [];
  return mapText(inlines, (text) =>
    cutCodes(text, SYNTAX, (markup): Code | undefined => {
      const kind = STARTS_CHOICE.exec(markup)?.[1];
      if (kind) kinds.push(kind);
      else if (markup === '#' && kinds.every((outer) => outer === 'select')) return undefined;
      else if (markup.startsWith('}') && markup.endsWith('}')) kinds.pop();
      return { role: kind || markup.startsWith('}') ? 'wall' : 'word', markup, literal: true };
    }),
  );
}
