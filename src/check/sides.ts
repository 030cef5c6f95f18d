/** Reads a source or a translation once, for all the checks. */
import { type Accelerator, findAccelerator } from '../text/frame/accelerators.ts';
import { findDirectives } from '../text/frame/directives.ts';
import { cutChoices } from '../text/frame/icu.ts';
import { type Inline, isCode, writeInlines } from '../text/frame/inline.ts';
import { findPlaceholders } from '../text/frame/placeholders.ts';
import type { Syntax } from '../text/frame/syntax.ts';
import type { Range } from '../text/tokens/token.ts';
import type { Checked, Piece, Side, Sides } from './check.ts';

const NEEDS_NO_END = /^(?:br|hr|img|p|li)$/;
const IS_DIRECTIVE = /^(?:[%${]|#\{)/;

export function blank(text: string, ranges: readonly Range[]): string {
  let blanked = '';
  for (const [start, end] of ranges) {
    if (end <= blanked.length) continue;
    blanked = (blanked + text.slice(blanked.length, start)).padEnd(end);
  }
  return blanked + text.slice(blanked.length);
}

const inOrder = (pieces: Piece[]): Range[] => pieces.map(({ range }) => range).sort((a, b) => a[0] - b[0]);

/** A document's own codes, and the syntax of ICU choices. */
function codesOf(inlines: Inline[]): Piece[] {
  let end = 0;
  return cutChoices(inlines).flatMap((inline): Piece[] => {
    const text = isCode(inline) ? inline.markup : inline;
    const range: Range = [end, (end += text.length)];
    if (!isCode(inline)) return [];
    return [{ range, text, kind: inline.literal ? 'choice' : 'code', code: inline }];
  });
}

/** `<file>` names an argument, and is prose. `ended` has the names of the segment's end tags. */
function isTag(text: string, ended: ReadonlySet<string>): boolean {
  const name = /[\w:.-]+/.exec(text)?.[0].toLowerCase() ?? '';
  return ended.has(name) || NEEDS_NO_END.test(name) || /=["']|\/>$|^<[%?]/.test(text);
}

function guessedPieces(text: string, ended: ReadonlySet<string>): Piece[] {
  return findPlaceholders(text).flatMap((range): Piece[] => {
    const found = text.slice(...range);
    if (found.startsWith('<')) return isTag(found, ended) ? [{ range, text: found, kind: 'tag' }] : [];
    const kind = found.startsWith('&') ? 'entity' : IS_DIRECTIVE.test(found) ? 'directive' : 'literal';
    return [{ range, text: found, kind }];
  });
}

/** Without the marker of a shortcut. A space before its word keeps the length: `Spei_chern` becomes ` Speichern`. */
function unmark(text: string, marker: string): string {
  const marked = new RegExp(String.raw`[(（]${marker}\w[)）]|(?<!\p{L})(\p{L}*)${marker}(?=[\p{L}\d])`, 'gu');
  const [only, ...others] = text.matchAll(marked);
  if (!only || others.length > 0) return text;
  const word = only.at(1) ?? '';
  return text.slice(0, only.index) + word.padStart(only[0].length) + text.slice(only.index + only[0].length);
}

/** Java's `can''t` is one word. A space before it keeps the length. */
const undoubled = (text: string): string => text.replace(/(?<!\p{L})(\p{L}+)''(?=\p{L})/gu, " $1'");

function readSide(
  inlines: Inline[],
  syntax: Syntax,
  accelerator: Accelerator | undefined,
  ended: ReadonlySet<string>,
): Side {
  const text = writeInlines(inlines);
  const codes = codesOf(inlines);
  // After this mark, KDE has a script that gives the same translation in another form.
  const uncoded = blank(text, inOrder(codes)).split('|/|$[')[0].padEnd(text.length);
  const directives = findDirectives(uncoded, syntax);
  // The apostrophe that Java doubles is part of its word.
  const ranges = directives
    .filter(({ kind }) => kind !== 'escape' && kind !== 'stray')
    .map(({ range }) => range);
  const escapes = directives.filter(({ kind, text }) => kind === 'escape' && text !== "''");
  const undirected = blank(
    blank(uncoded, ranges),
    escapes.map(({ range }) => range),
  );
  const unmarked = accelerator ? unmark(undirected, accelerator.marker) : undirected;
  const guessed = guessedPieces(unmarked, ended);
  const bare = blank(unmarked, inOrder(guessed.filter(({ kind }) => kind !== 'literal')));
  const pieces = [...codes, ...guessed].sort((a, b) => a.range[0] - b.range[0]);
  return { text, bare, prose: undoubled(blank(bare, inOrder(guessed))), pieces, directives };
}

export function readSides(source: Checked, target: Checked, syntax: Syntax = {}): Sides {
  const [from, to] = [source, target].map((side) => (typeof side === 'string' ? [side] : side));
  const mayHaveOne = from.some((inline) => !isCode(inline) && /[_&~]/.test(inline));
  const accelerator = syntax.accelerator ?? (mayHaveOne ? findAccelerator(from, () => false) : undefined);
  const ended = new Set(
    writeInlines([...from, ...to])
      .toLowerCase()
      .match(/(?<=<\/)[\w:.-]+/g),
  );
  return {
    source: readSide(from, syntax, accelerator, ended),
    target: readSide(to, syntax, accelerator, ended),
  };
}

/** The branches of an ICU choice repeat things, and languages differ in how many branches they need. */
export const hasBranches = ({ pieces }: Side): boolean => pieces.some(({ kind }) => kind === 'choice');
