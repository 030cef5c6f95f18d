/** Styles that messages write without tags: Markdown's `**bold**`, and a terminal's colours. */
import { cutCodes, type Inline, mapText } from '../../text/frame/inline.ts';

/** `2**8`, `*** Error ***` and patterns for paths are none. */
const BOLD = /(?<![\w*/])\*\*(?![\s*/])([^*]{1,999})(?<![\s/])\*\*(?![\w*])/;
const ESCAPE = '\x1b';
const COLOURS = new RegExp(String.raw`(?:${ESCAPE}\[[\d;]{0,40}m)+`, 'g');
const RESET = /\[(?:0*|2[2-9]|[34]9)m$/;

export const holdsStyles = (text: string): boolean => text.includes(`${ESCAPE}[`) || BOLD.test(text);

export function cutStyles(text: string): Inline[] {
  if (!holdsStyles(text)) return [text];
  const bold = text.split(BOLD).flatMap((part, at): Inline[] => {
    const sign = { markup: '**', name: '**', literal: true };
    return at % 2 === 1 ? [{ ...sign, role: 'open' }, part, { ...sign, role: 'close' }] : part ? [part] : [];
  });
  return mapText(bold, (part) =>
    cutCodes(part, COLOURS, (markup) => ({
      role: RESET.test(markup) ? 'close' : 'open',
      markup,
      name: ESCAPE,
      literal: true,
    })),
  );
}
