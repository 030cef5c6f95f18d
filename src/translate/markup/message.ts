/** Text that holds syntax of its own, as programs' messages do: directives, tags, choices and shortcuts. */
import { dropAccelerator, putAccelerator } from '../../text/frame/accelerators.ts';
import {
  type Code,
  cutCodes,
  cutRanges,
  type Inline,
  isCode,
  type LineTranslator,
  mapText,
  pairTags,
  tagCode,
  type TranslatedInlines,
  writeInlines,
} from '../../text/frame/inline.ts';
import { findPlaceholders, TAG } from '../../text/frame/placeholders.ts';
import { escapeText, type Syntax } from '../../text/frame/syntax.ts';
import { cutChoices } from './icu.ts';
import { DIRECTIVE, numberDirectives, takesNextArgument } from './printf.ts';
import { type PlacedInlines, translateInlines } from './translate-inlines.ts';

const IS_TAG = new RegExp(`^${TAG}$`, 'v');
const TEMPLATE_LOGIC = /^\{(?:%|\{[#/^]|\{ ?else\b)/;

function placeholderCode(markup: string): Code {
  if (IS_TAG.test(markup)) return { ...tagCode(markup), literal: true };
  // GCC's quotation marks
  if (markup === '%<' || markup === '%>')
    return { role: markup === '%<' ? 'open' : 'close', markup, name: '%', literal: true };
  return { role: TEMPLATE_LOGIC.test(markup) ? 'wall' : 'word', markup, literal: true };
}

function cutPlaceholders(text: string): Inline[] {
  return cutRanges(text, findPlaceholders(text), placeholderCode);
}

function findCodes(source: Inline[], { printf, directives }: Syntax): Inline[] {
  let inlines = source;
  for (const pattern of [directives, printf && DIRECTIVE.source]) {
    if (!pattern) continue;
    // A directive inside a tag stays there: `<a href="%s">`.
    const tagOrDirective = new RegExp(`${TAG}|${pattern}`, 'g');
    inlines = mapText(inlines, (text) =>
      cutCodes(text, tagOrDirective, (match) => (IS_TAG.test(match) ? undefined : placeholderCode(match))),
    );
  }
  inlines = mapText(cutChoices(inlines), cutPlaceholders);
  const codes = inlines.filter(isCode).filter(({ literal }) => literal);
  const partners = pairTags(codes);
  for (const code of codes) {
    // `<file>` names an argument.
    if ((code.role === 'open' || code.role === 'close') && !partners.has(code)) code.role = 'word';
  }
  const holdsDirective = ({ markup }: Code): boolean =>
    IS_TAG.test(markup) && (markup.match(DIRECTIVE) ?? []).some(takesNextArgument);
  const ordered = codes.filter((code) => takesNextArgument(code.markup) || holdsDirective(code));
  const canNumber = printf === 'numbered' && ordered.every(({ markup }) => markup.startsWith('%'));
  if (ordered.length > 1 && !canNumber) for (const code of ordered) code.fixed = true;
  return inlines;
}

/** Translates a segment and the syntax in its text. Only the codes of `source` are codes in the result. */
export function placeMessage(
  source: Inline[],
  translator: LineTranslator,
  syntax: Syntax = {},
): PlacedInlines {
  const { layout = 'message', printf, directives, accelerator } = syntax;
  const found = findCodes(accelerator ? dropAccelerator(source, accelerator) : source, syntax);
  const { inlines: translated, confidence, lines } = translateInlines(found, translator, layout);
  if (confidence === undefined) return { inlines: source, lines };

  let inlines = translated.map((inline, at) => {
    if (isCode(inline)) return inline;
    // A model trained on messages can write directives that the source does not have.
    let text = writeInlines(
      cutPlaceholders(inline).filter((part) => !isCode(part) || !/^[%{$<]/.test(part.markup)),
    );
    if (directives) text = text.replace(new RegExp(directives, 'g'), '');
    // To ICU, the apostrophe of `l'{name}` would start a quotation.
    const next = translated[at + 1];
    if (next && isCode(next) && next.literal && /^[{}#]/.test(next.markup))
      text = text.replace(/(?<=\p{L})'$/u, '’');
    return escapeText(text, syntax);
  });
  if (printf) inlines = numberDirectives(found, inlines);
  if (accelerator) inlines = putAccelerator(inlines, accelerator);
  return {
    inlines: inlines.map((inline) => (isCode(inline) && inline.literal ? inline.markup : inline)),
    confidence,
    lines,
  };
}

/** The same as plain data. */
export function translateMessage(
  source: Inline[],
  translator: LineTranslator,
  syntax?: Syntax,
): TranslatedInlines {
  const { inlines, confidence } = placeMessage(source, translator, syntax);
  return { inlines, confidence };
}
