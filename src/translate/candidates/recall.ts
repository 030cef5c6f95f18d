/** Gives a line, or else each of its sentences, the translation that a correction or the memory holds. */
import { linkSource, linkTarget } from '../../align/links.ts';
import { NONE } from '../../forest/forest.ts';
import type { TargetWays } from '../../memory/exact/adapt.ts';
import type { ExactMatches, Recalled } from '../../memory/exact/exact.ts';
import type { PairAligner } from '../../memory/pair-aligner.ts';
import { segmentKey } from '../../memory/pairs.ts';
import { LetterCase } from '../../text/casing/letter-case.ts';
import type { Origin } from '../../text/origins.ts';
import type { TextModel } from '../../text/text-model.ts';
import type { Range, Token } from '../../text/tokens/token.ts';
import type { Habits } from '../../text/writing/habits.ts';
import type { Input, Sentence } from '../input/reader.ts';
import { type Draft, NO_VALUES } from './draft.ts';
import type { DraftWord } from './whole-words.ts';

function rangesOf(part: string, text: string): Range[] {
  const ranges: Range[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length))
    ranges.push([at, at + part.length]);
  return ranges;
}

export function targetWaysOf(target: TextModel, { keys }: Habits): TargetWays {
  const to = target.settings.language;
  const startsLow = (text: string): boolean =>
    /^\p{Ll}/u.test(target.read(text).find((token) => /\p{L}/u.test(token.text))?.text ?? '');
  return { to, keys, letters: new LetterCase(to), startsLow };
}

const wholeOf = ({ line, text, sentences }: Input): Sentence => ({
  text,
  range: [0, line.length],
  tokens: sentences.flatMap(({ tokens }) => tokens),
  graphs: sentences.flatMap(({ graphs }) => graphs),
});

/** A stored translation beside the sentence that it is to serve. */
interface Reading extends Pick<Recalled, 'text' | 'origin'> {
  tokens: Token[];
  /** By token, the kept span of the sentence that it copies. */
  partners: Map<Token, Token>;
  lost: Token[];
}

export class Recall {
  private readonly exact: ExactMatches;
  private readonly aligner: PairAligner;
  private readonly target: TextModel;

  constructor(exact: ExactMatches, aligner: PairAligner, target: TextModel) {
    this.exact = exact;
    this.aligner = aligner;
    this.target = target;
  }

  /** The input itself comes back if nothing is stored for it. */
  apply(input: Input, keep: readonly Range[] = []): Input {
    const { isLattice, sentences } = input;
    if (isLattice) return input;
    const whole = wholeOf(input);
    for (const segments of sentences.length > 1 ? [[whole], sentences] : [[whole]]) {
      const stored = segments.map((segment) => this.find(segment, input, keep));
      if (stored.some(Boolean))
        return { ...input, sentences: segments.map((segment, at) => ({ ...segment, stored: stored[at] })) };
    }
    return input;
  }

  /** The input with a translation that has been found for all of it. */
  impose(input: Input, recalled: Pick<Recalled, 'text' | 'origin'>): Input {
    const whole = wholeOf(input);
    return {
      ...input,
      sentences: [{ ...whole, stored: this.draft(whole, input.line, this.beside(whole, recalled)) }],
    };
  }

  /** A memory gives way to placeholders and the glossary; a correction, only to spans that the caller keeps. */
  private find(sentence: Sentence, { line, keepsTerms }: Input, keep: readonly Range[]): Draft | undefined {
    for (const recalled of this.exact.find({ text: segmentKey(line.slice(...sentence.range)) })) {
      const reading = this.beside(sentence, recalled);
      const { text, tokens, partners, lost } = reading;
      const isSound =
        recalled.origin === 'correction' && recalled.isSame
          ? !lost.some(({ start, end }) => keep.some(([from, to]) => from < end && start < to))
          : lost.length === 0 &&
            tokens.every((token) => !token.verbatim || partners.has(token)) &&
            keepsTerms?.(sentence, text) !== false;
      if (isSound) return this.draft(sentence, line, reading);
    }
    return undefined;
  }

  private beside(sentence: Sentence, { text: stored, origin }: Pick<Recalled, 'text' | 'origin'>): Reading {
    // One line in gives one line out.
    const text = stored.replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? ' ' : space));
    const kept = sentence.tokens.filter(({ verbatim }) => verbatim);
    const tokens = this.read(text, kept);
    const partners = pairKept(kept, tokens);
    const copied = new Set(partners.values());
    return { text, origin, tokens, partners, lost: kept.filter((token) => !copied.has(token)) };
  }

  private draft(sentence: Sentence, line: string, { text, tokens, partners, ...reading }: Reading): Draft {
    const origin: Origin = reading.origin === 'correction' ? 'correction' : 'memory';
    const { source, links } = this.aligner.align(sentence.tokens, tokens);
    const words = tokens.map((word): DraftWord => {
      const partner = partners.get(word);
      return { word, id: NONE, sources: partner ? [partner] : [], origin, occurrences: 0, confidence: 1 };
    });
    for (const link of links) {
      const [from, at] = [source[linkSource(link)], linkTarget(link)];
      if (!from.verbatim && !partners.has(tokens[at])) words[at].sources.push(from);
    }
    const segment = line.slice(...sentence.range);
    const start = sentence.range[0] + segment.search(/\S/);
    const sourceRange: Range = [start, start + segment.trim().length];
    const wordRange: Range = [0, words.length];
    const phrase = {
      sourceRange,
      wordRange,
      origin,
      occurrences: 0,
      guessed: [],
      values: NO_VALUES,
      children: [],
    };
    return { words, score: 0, values: NO_VALUES, phrases: [phrase], path: source, storedText: text };
  }

  /** Spans that are no placeholders by their looks must be searched for. */
  private read(stored: string, kept: readonly Token[]): Token[] {
    const tokens = this.target.readWords(stored);
    const missing = kept.filter(({ text }) => !tokens.some((token) => token.verbatim && token.text === text));
    const keep = [...new Set(missing.map(({ text }) => text))].flatMap((text) => rangesOf(text, stored));
    return keep.length === 0 ? tokens : this.target.readWords(stored, keep);
  }
}

/** By target token, its source, for each text that both sides hold equally often. */
function pairKept(kept: readonly Token[], target: readonly Token[]): Map<Token, Token> {
  const partners = new Map<Token, Token>();
  for (const text of new Set(kept.map((token) => token.text))) {
    const [from, to] = [kept, target].map((side) =>
      side.filter((token) => token.verbatim && token.text === text),
    );
    if (from.length === to.length) to.forEach((token, nth) => partners.set(token, from[nth]));
  }
  return partners;
}
