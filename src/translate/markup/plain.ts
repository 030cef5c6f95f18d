/** Markup written out in a string. A translator alone keeps each tag, but knows nothing of pairs. */
import { hasChoice } from './icu.ts';
import { type LineTranslator, writeInlines } from '../../text/frame/inline.ts';
import { translateMessage } from './message.ts';

/** Whether text has an end tag or an ICU choice. */
export const holdsMarkup = (text: string): boolean =>
  /<\/[A-Za-z][\w:.-]{0,40} ?>/.test(text) || hasChoice(text);

export function translateMarkup(text: string, translator: LineTranslator): string {
  return writeInlines(translateMessage([text], translator).inlines);
}
