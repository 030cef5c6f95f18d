/** In the messages of ICU and Java an apostrophe starts a quotation, so `don't` is written `don''t`. */
import { type Inline, isCode, mapText, writeInlines } from '../../text/frame/inline.ts';
import type { Syntax } from '../../text/frame/syntax.ts';
import { hasChoice } from './icu.ts';

const DOUBLED = /(?<=[\p{L}}])''|''(?=[\p{L}{])/gu;
const DOUBLED_IN_WORD = /\p{L}''[\p{L}{]/u;
const ARGUMENT = /\{ ?\w{1,64} ?[,}]/;

/** `l'{name}` would start a quotation. A curly apostrophe is right whether or not the message is ICU's. */
function curlBeforeSyntax(translation: Inline[]): Inline[] {
  return translation.map((inline, at) => {
    const next = translation.at(at + 1);
    const beforeSyntax = next && isCode(next) && next.literal && /^[{}#]/.test(next.markup);
    return beforeSyntax && !isCode(inline) ? inline.replace(/(?<=\p{L})'$/u, '’') : inline;
  });
}

/** A message with its apostrophes as people write them, and the way to write those of its translation. */
export function readApostrophes(
  source: Inline[],
  { formats }: Syntax,
): { inlines: Inline[]; write(translation: Inline[]): Inline[] } {
  const text = writeInlines(source.filter((inline) => !isCode(inline)));
  const doubles = formats
    ? formats.includes('java')
    : (text.includes("''") && hasChoice(text)) || (DOUBLED_IN_WORD.test(text) && ARGUMENT.test(text));
  if (!doubles) return { inlines: source, write: curlBeforeSyntax };
  return {
    inlines: mapText(source, (part) => part.replace(DOUBLED, "'")),
    write: (translation) => mapText(translation, (part) => part.replace(/''?/g, "''")),
  };
}
