/** Weblate hides a message's placeholders and tags behind stand-ins such as `[X7X]`. */
import { translateAll } from '../../batch/translate-document.ts';
import { cutCodes, isCode, writeInlines } from '../../text/frame/inline.ts';
import type { Translator } from '../../translate/translator.ts';

const STAND_IN = /\[X\d+X\]/g;

export function translateWithStandIns(translator: Translator, text: string): string {
  const source = cutCodes(text, STAND_IN, (markup) => ({ role: 'unknown', markup }));
  if (!source.some(isCode)) return translator.translate(text);
  return writeInlines(translateAll([{ source, syntax: {} }], translator)[0].inlines);
}
