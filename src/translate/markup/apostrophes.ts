/** In the messages of ICU and Java an apostrophe starts a quotation, so `don't` is written `don''t`. */
import { type Inline, isCode } from '../../text/frame/inline.ts';
import type { Syntax } from '../../text/frame/syntax.ts';
import { hasChoice } from '../../text/frame/icu.ts';

const DOUBLED_IN_WORD = /\p{L}''[\p{L}{]|''\{\w{1,64}\}''/u;
const ARGUMENT = /\{ ?\w{1,64} ?[,}]/;

/** ICU also takes a single apostrophe where no syntax follows, so there the message's own habit decides. */
export function doublesApostrophes(source: Inline[], { formats }: Syntax): boolean {
  if (formats) return formats.includes('java');
  const text = source.filter((inline) => typeof inline === 'string').join('');
  return text.includes("''") && (hasChoice(text) || (DOUBLED_IN_WORD.test(text) && ARGUMENT.test(text)));
}

export const undouble = (text: string): string => text.replaceAll("''", "'");
export const double = (text: string): string => text.replace(/''?/g, "''");

/** `l'{name}` would start a quotation. A curly apostrophe is right whether or not the message is ICU's. */
export function curlBeforeSyntax(translation: Inline[]): Inline[] {
  return translation.map((inline, at) => {
    const next = translation.at(at + 1);
    const beforeSyntax = next && isCode(next) && next.literal && /^[{}#]/.test(next.markup);
    return beforeSyntax && !isCode(inline) ? inline.replace(/(?<=\p{L})'$/u, '’') : inline;
  });
}
