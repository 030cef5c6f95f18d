/** A segment as every format presents it: text, with codes among it. */
import type { Range } from '../tokens/token.ts';

export interface LinkedWord {
  range: Range;
  sourceRanges: Range[];
}

/** What markup demands of the translation of a line. */
export interface LineFrame {
  /** Each comes out once, unchanged. */
  keep?: Range[];
  /** They nest, and the translation of each stays together. */
  zones?: Range[];
}

/** What translating markup needs of a translator. */
export interface LineTranslator {
  explain(
    line: string,
    options?: LineFrame & { check?: boolean },
  ): { text: string; confidence: number; words: LinkedWord[] };
  /** The glossary's terms in a text. One that looks like a code is not kept as a code. */
  termsIn?(text: string): { source: string; target: string }[];
}

export interface Code {
  /**
   * - `open`, `close`: a pair of one `name` follows the words between them.
   * - `word`: moves as a word does.
   * - `mark`: takes no room, and clings to the word beside it.
   * - `unknown`: a word or a mark, to judge by the spaces around it.
   * - `wall`: the text on each side is translated by itself.
   */
  role: 'open' | 'close' | 'word' | 'mark' | 'unknown' | 'wall';
  /** As the format writes it. */
  markup: string;
  name?: string;
  /** No other code may pass it. */
  fixed?: boolean;
  /** It was found in the text, like `%s`, and is text again in the translation. */
  literal?: boolean;
  /** The number that the translator is shown in its place. */
  count?: number;
}

export type Inline = string | Code;

export interface TranslatedInlines {
  inlines: Inline[];
  /** Missing if there was nothing to translate. */
  confidence?: number;
}

export const isCode = (inline: Inline): inline is Code => typeof inline !== 'string';

export function mapText(inlines: Inline[], change: (text: string) => Inline | Inline[]): Inline[] {
  return inlines.flatMap((inline) => (isCode(inline) ? inline : change(inline)));
}

export function mapCodes(inlines: Inline[], change: (code: Code) => Inline): Inline[] {
  return inlines.map((inline) => (isCode(inline) ? change(inline) : inline));
}

/** With adjacent strings joined, and empty ones left out. */
export function joinText<Other = Code>(parts: readonly (string | Other)[]): (string | Other)[] {
  const all: (string | Other)[] = [];
  for (const part of parts) {
    const last = all.at(-1);
    if (typeof last === 'string' && typeof part === 'string') all[all.length - 1] = last + part;
    else if (part !== '') all.push(part);
  }
  return all;
}

type ToCode = (markup: string) => Code | undefined;

/** Cuts out the ranges, in order and apart, that `toCode` makes something of. */
export function cutRanges(text: string, ranges: Range[], toCode: ToCode): Inline[] {
  const inlines: Inline[] = [];
  let from = 0;
  for (const [start, end] of ranges) {
    const code = toCode(text.slice(start, end));
    if (!code) continue;
    inlines.push(text.slice(from, start), code);
    from = end;
  }
  return [...inlines, text.slice(from)].filter((inline) => inline !== '');
}

/** The same for the matches of a global pattern. */
export function cutCodes(text: string, pattern: RegExp, toCode: ToCode): Inline[] {
  const ranges = Array.from(text.matchAll(pattern), ({ 0: match, index }): Range => [
    index,
    index + match.length,
  ]);
  return cutRanges(text, ranges, toCode);
}

/** The code for a tag in the manner of HTML. */
export function tagCode(markup: string): Code {
  const name = /[\w:-]+/.exec(markup)?.[0].toLowerCase();
  if (name === 'br') return { role: 'wall', markup };
  return {
    role: markup.startsWith('</') ? 'close' : markup.endsWith('/>') ? 'unknown' : 'open',
    markup,
    name,
  };
}

export function writeInlines(inlines: Inline[], escape: (text: string) => string = (text) => text): string {
  return inlines.map((inline) => (isCode(inline) ? inline.markup : escape(inline))).join('');
}

/** The partner of each tag that has one. Of two pairs that cross, only the first counts. */
export function pairTags(codes: Code[]): Map<Code, Code> {
  const partners = new Map<Code, Code>();
  const open: Code[] = [];
  const depths = new Map<string | undefined, number[]>();
  for (const code of codes) {
    if (code.role === 'open') {
      if (!depths.has(code.name)) depths.set(code.name, []);
      depths.get(code.name)?.push(open.push(code) - 1);
    }
    const depth = code.role === 'close' ? depths.get(code.name)?.at(-1) : undefined;
    if (depth === undefined) continue;
    partners.set(open[depth], code).set(code, open[depth]);
    for (const { name } of open.splice(depth)) depths.get(name)?.pop();
  }
  return partners;
}
