/** Text that holds syntax of its own, as programs' messages do: directives, tags, choices and shortcuts. */
import { dropAccelerator, putAccelerator } from '../../text/frame/accelerators.ts';
import { showCounts } from '../../text/frame/counts.ts';
import { escapeText, findDirectives } from '../../text/frame/directives.ts';
import {
  type Code,
  cutRanges,
  type Inline,
  isCode,
  type LineTranslator,
  mapText,
  pairTags,
  tagCode,
  type TranslatedInlines,
} from '../../text/frame/inline.ts';
import { findPlaceholders, TAG } from '../../text/frame/placeholders.ts';
import type { Syntax } from '../../text/frame/syntax.ts';
import { curlBeforeSyntax, double, doublesApostrophes, undouble } from './apostrophes.ts';
import { keepArguments } from './argument-order.ts';
import { cutChoices, quoteSyntax } from '../../text/frame/icu.ts';
import { cutStyles } from './styles.ts';
import { type PlacedInlines, translateInlines } from './translate-inlines.ts';

const IS_TAG = new RegExp(`^${TAG}$`, 'v');
const TAGS = new RegExp(TAG, 'gv');
const TEMPLATE_LOGIC = /^(?:\{(?:%|\{[#/^]|\{ ?else\b)|<% )/;
/** GCC's quotation marks, colours and links. */
const GCC_PAIRS = [
  ['%<', '%>'],
  ['%r', '%R'],
  ['%{', '%}'],
];

function placeholderCode(markup: string): Code {
  if (IS_TAG.test(markup)) return { ...tagCode(markup), literal: true };
  const [open] = GCC_PAIRS.find((pair) => pair.includes(markup)) ?? [];
  if (open) return { role: markup === open ? 'open' : 'close', markup, name: open, literal: true };
  return { role: TEMPLATE_LOGIC.test(markup) ? 'wall' : 'word', markup, literal: true };
}

function cutPlaceholders(text: string, translator: LineTranslator): Inline[] {
  const ranges = findPlaceholders(text);
  const terms = (ranges.length > 0 && translator.termsIn?.(text)) || [];
  const isInTerm = (code: string): boolean =>
    /^[\p{L}\p{N}]/u.test(code) &&
    terms.some(({ source, target }) => source.includes(code) && source !== target);
  return cutRanges(
    text,
    ranges.filter((range) => !isInTerm(text.slice(...range))),
    placeholderCode,
  );
}

function cutDirectives(text: string, syntax: Syntax): Inline[] {
  if (!syntax.formats) return [text];
  // A directive inside a tag stays there: `<a href="%s">`. Ruby's `%<name>s` is no tag, though.
  const inTag = new Uint8Array(text.length);
  for (const { 0: tag, index } of text.matchAll(TAGS)) inTag.fill(1, index, index + tag.length);
  const directives = findDirectives(text, syntax).filter(
    ({ kind, text, range }) => kind !== 'stray' && text !== "''" && !inTag[range[0]],
  );
  const breaks = new Set(directives.filter(({ kind }) => kind === 'break').map(({ text }) => text));
  const ranges = directives.map(({ range }) => range);
  return cutRanges(text, ranges, (markup) =>
    breaks.has(markup) ? { role: 'wall', markup, literal: true } : placeholderCode(markup),
  );
}

function findCodes(source: Inline[], syntax: Syntax, translator: LineTranslator): Inline[] {
  const withDirectives = mapText(mapText(source, cutStyles), (text) => cutDirectives(text, syntax));
  const inlines = mapText(cutChoices(withDirectives), (text) => cutPlaceholders(text, translator));
  const codes = literalCodes(inlines);
  const partners = pairTags(codes);
  for (const code of codes) {
    // `<file>` names an argument.
    if ((code.role === 'open' || code.role === 'close') && !partners.has(code)) code.role = 'word';
  }
  return inlines;
}

const literalCodes = (inlines: Inline[]): Code[] => inlines.filter(isCode).filter(({ literal }) => literal);

/** Translates a segment and the syntax in its text. Only the codes of `source` are codes in the result. */
export function placeMessage(
  source: Inline[],
  translator: LineTranslator,
  syntax: Syntax = {},
): PlacedInlines {
  const { layout = 'message', accelerator } = syntax;
  const doubles = doublesApostrophes(source, syntax);
  let found = findCodes(accelerator ? dropAccelerator(source, accelerator) : source, syntax, translator);
  if (doubles) found = mapText(found, undouble);
  const counted = showCounts(found, syntax);
  const number = keepArguments(literalCodes(counted.inlines), syntax);
  const { inlines: translated, confidence, lines } = translateInlines(counted.inlines, translator, layout);
  if (confidence === undefined) return { inlines: source, lines };

  let inlines = quoteSyntax(doubles ? mapText(translated, double) : curlBeforeSyntax(translated));
  inlines = number(mapText(inlines, (text) => escapeText(text, syntax)));
  if (accelerator) inlines = putAccelerator(inlines, accelerator);
  return {
    inlines: inlines.map((inline) =>
      isCode(inline) && inline.literal ? inline.markup : counted.restore(inline),
    ),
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
