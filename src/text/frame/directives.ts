/** Reads and writes the directives of a text that is known to be a format string. */
import type { Range } from '../tokens/token.ts';
import { type FormatName, type Grammar, GRAMMARS } from './grammars.ts';
import type { Syntax } from './syntax.ts';

const KINDS = ['escape', 'break', 'constant', 'argument', 'stray'] as const;

export interface Directive {
  range: Range;
  text: string;
  format: FormatName;
  /**
   * - `argument`: `%s`, `{0}`.
   * - `constant`, `break`: take no argument, as C's `%m` and Java's `%n` do.
   * - `escape`: a sign that is meant as text, such as `%%`.
   * - `stray`: a sign that should have been escaped, and makes the format invalid.
   */
  kind: (typeof KINDS)[number];
  /** The name or number of its argument. The second directive of `%s %d` has "2", as `%2$d` has. */
  argument?: string;
  /** It does not say which argument it takes, so its place decides that. */
  inTurn: boolean;
  /** Its text without names and numbers of arguments: `%d` for `%2$d`. */
  conversion: string;
}

/** In a width or a precision: `*2$`, or Go's `[2]*`. */
const AMOUNT_POSITION = /(?<=\*)\d+\$|\[\d+\](?=\*)/g;

const anyOf = (texts: string[]): string[] => texts.map((text) => text.replace(/[\\{}]/g, '\\$&'));

function patternOf(grammar: Grammar): RegExp {
  const { escapes = {}, quoted = [] } = grammar;
  const sources = {
    ...grammar,
    escape: anyOf(Object.values(escapes)).concat(quoted).join('|'),
    stray: anyOf(Object.keys(escapes)).join('|'),
  };
  return new RegExp(KINDS.map((kind) => `(?<${kind}>${sources[kind] || '(?!)'})`).join('|'), 'g');
}

const patterns = new Map<FormatName, RegExp>();

function directivesOf(text: string, format: FormatName): Directive[] {
  const grammar: Grammar = GRAMMARS[format];
  const pattern = patterns.get(format) ?? patternOf(grammar);
  patterns.set(format, pattern);
  let turn = grammar.first ?? 1;
  return Array.from(text.matchAll(pattern), ({ 0: written, index, groups = {} }): Directive => {
    const kind = KINDS.find((name) => groups[name]) ?? 'stray';
    const range: Range = [index, index + written.length];
    const directive = { range, text: written, format, kind, inTurn: false, conversion: written };
    if (kind !== 'argument') return directive;
    const which = grammar.which?.exec(written);
    if (which) {
      const conversion = written.slice(0, which.index) + written.slice(which.index + which[0].length);
      const argument = which.slice(1).find(Boolean);
      return { ...directive, argument, conversion: conversion.replace(AMOUNT_POSITION, '') };
    }
    if (grammar.amount) turn += written.match(grammar.amount)?.length ?? 0;
    return { ...directive, argument: String(turn++), inTurn: true };
  });
}

/** In order and apart. Of those that several formats find in one place, the longest counts. */
export function findDirectives(text: string, { formats = [] }: Syntax): Directive[] {
  const found = formats.flatMap((format) => directivesOf(text, format));
  const apart: Directive[] = [];
  for (const directive of found.sort((a, b) => a.range[0] - b.range[0] || b.range[1] - a.range[1])) {
    if (directive.range[0] >= (apart.at(-1)?.range[1] ?? 0)) apart.push(directive);
  }
  return apart;
}

/**
 * All of a text's directives that take arguments, written so that they can stand in any order.
 * Gives nothing if one of the formats has no way to do that, or if some are numbered already.
 */
export function numberDirectives(directives: Directive[], { formats = [] }: Syntax): string[] | undefined {
  let position = 0;
  const numbered = directives.map(({ text, format, inTurn }) => {
    const grammar: Grammar = GRAMMARS[format];
    const written = inTurn ? grammar.number?.(text, () => ++position) : undefined;
    const isKnownTo = (other: FormatName): boolean =>
      directivesOf(text, other).length === 0 || directivesOf(written ?? '', other).at(0)?.text === written;
    return formats.every(isKnownTo) ? written : undefined;
  });
  return numbered.every((written) => written !== undefined) ? numbered : undefined;
}

/** Makes sure that no part of a text is read as a directive: by the format's escapes, or else by a space. */
export function escapeText(text: string, { formats = [] }: Syntax): string {
  let escaped = text;
  for (const format of formats) {
    const { escapes, substitutes = {} }: Grammar = GRAMMARS[format];
    for (const [sign, substitute] of Object.entries(substitutes))
      escaped = escaped.replaceAll(sign, substitute);
    for (const { range, text: found, kind } of directivesOf(escaped, format).reverse()) {
      if (kind === 'escape') continue;
      const safe = escapes
        ? Array.from(found, (sign) => escapes[sign] ?? sign).join('')
        : `${found[0]} ${found.slice(1)}`;
      escaped = escaped.slice(0, range[0]) + safe + escaped.slice(range[1]);
    }
  }
  return escaped;
}
