/** Keeps the parts of a name together and in order, with the honorific before them. */
import type { SourceToken } from '../../../memory/glossary.ts';
import type { TextModel } from '../../../text/text-model.ts';
import { UNKNOWN, type Vocabulary } from '../../../text/vocabulary.ts';
import type { LineZone } from './zones.ts';

export interface NameContext {
  source: TextModel;
  target: Vocabulary;
  /** The likely translations of a source word. */
  translationsOf: (word: string) => string[];
  /** Unknown words are spelt in another script, one at a time. */
  transliterates: boolean;
}

const HONORIFIC = /^\p{Lu}\p{Ll}{1,3}\.$/u;

const isIn = (vocabulary: Vocabulary, word: string): boolean => vocabulary.id(word) !== UNKNOWN;

export class NameFramer {
  private readonly context: NameContext;

  constructor(context: NameContext) {
    this.context = context;
  }

  /** Each zone adds a word to the one before, which fixes the order of them all. */
  zones(tokens: readonly SourceToken[], line: string): LineZone[] {
    return this.findNames(tokens, line, true).flatMap(([first, end]) => {
      const isNew = tokens.slice(first, end).some((token) => this.isNew(token));
      const start = isNew && this.isHonorific(tokens[first - 1]) ? first - 1 : first;
      return tokens
        .slice(start + 1, isNew ? end : 0)
        .map((last): LineZone => ({ range: [tokens[start].start, last.end], leads: true, trails: true }));
    });
  }

  /** Makes one token of each hyphenated name, so that its hyphen stays too. */
  joinHyphenated(tokens: readonly SourceToken[], line: string): SourceToken[] {
    const joined = [...tokens];
    if (this.context.transliterates) return joined;
    for (const [first, end] of this.findNames(tokens, line, false).reverse()) {
      const parts = tokens.slice(first, end);
      // Among labels, D-Bus is known by its parts.
      if (parts.length === 1 || !(parts.some((part) => this.isNew(part)) || this.context.source.marksNames))
        continue;
      const range = { start: parts[0].start, end: tokens[end - 1].end };
      joined.splice(first, parts.length, {
        text: line.slice(range.start, range.end).normalize('NFKC'),
        ...range,
      });
    }
    return joined;
  }

  /** The runs of possible names that hyphens join, and perhaps spaces, as ranges of tokens. */
  private findNames(tokens: readonly SourceToken[], line: string, overSpaces: boolean): [number, number][] {
    const names: [number, number][] = [];
    tokens.forEach((token, at) => {
      if (!this.mayBeName(token, line)) return;
      const last = names.at(-1);
      const gap = last && line.slice(tokens[last[1] - 1].end, token.start);
      const goesOn =
        gap === '-' || (gap === ' ' && overSpaces && !token.style && this.context.source.marksNames);
      if (last && goesOn) last[1] = at + 1;
      else names.push([at, at + 1]);
    });
    return names;
  }

  /** A word with a capital that is unknown, or that both languages have so. */
  private mayBeName(token: SourceToken, line: string): boolean {
    const { text, start, term, verbatim } = token;
    if (!/\p{Lu}/u.test(line[start]) || term || verbatim || !/^[\p{L}\p{M}']+$/u.test(text)) return false;
    return this.isNew(token) || (/^\p{Lu}/u.test(text) && isIn(this.context.target, text));
  }

  private isNew({ text }: SourceToken): boolean {
    return text !== '-' && !isIn(this.context.source.vocabulary, text);
  }

  /** It is abbreviated as Mr. is, in either language. */
  private isHonorific(token: SourceToken | undefined): boolean {
    return (
      !!token && [token.text, ...this.context.translationsOf(token.text)].some((word) => HONORIFIC.test(word))
    );
  }
}
