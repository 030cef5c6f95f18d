/** Gives a line, or else each of its sentences, the translation that a correction or the memory holds. */
import { linkSource, linkTarget } from '../../align/links.ts';
import { NONE } from '../../forest/forest.ts';
import { labelsOf } from '../../lattice/graph.ts';
import type { SegmentStore } from '../../memory/memory.ts';
import type { PairAligner } from '../../memory/pair-aligner.ts';
import type { TextModel } from '../../text/text-model.ts';
import type { Range, Token } from '../../text/tokens/token.ts';
import type { Input, Sentence } from '../input/reader.ts';
import { type Draft, type DraftWord, NO_VALUES } from './draft.ts';

function rangesOf(part: string, text: string): Range[] {
  const ranges: Range[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length))
    ranges.push([at, at + part.length]);
  return ranges;
}

export class Recall {
  private readonly stores: SegmentStore[];
  private readonly aligner: PairAligner;
  private readonly target: TextModel;

  /** The first store that has a segment answers for it. */
  constructor(stores: SegmentStore[], aligner: PairAligner, target: TextModel) {
    this.stores = stores;
    this.aligner = aligner;
    this.target = target;
  }

  /** The input itself comes back if nothing is stored for it. */
  apply(input: Input, keep: readonly Range[] = []): Input {
    const { line, text, isLattice, sentences } = input;
    if (isLattice) return input;
    const whole: Sentence = {
      text,
      range: [0, line.length],
      tokens: sentences.flatMap(({ tokens }) => tokens),
      graphs: sentences.flatMap(({ graphs }) => graphs),
    };
    for (const segments of sentences.length > 1 ? [[whole], sentences] : [[whole]]) {
      const stored = segments.map((segment) => this.find(segment, line, keep));
      if (stored.some(Boolean))
        return { ...input, sentences: segments.map((segment, at) => ({ ...segment, stored: stored[at] })) };
    }
    return input;
  }

  /** The memory gives way to placeholders and the glossary; a correction, only to spans that the caller keeps. */
  private find(sentence: Sentence, line: string, keep: readonly Range[]): Draft | undefined {
    const segment = line.slice(...sentence.range);
    for (const store of this.stores) {
      // One line in gives one line out.
      const stored = store
        .translationOf(segment)
        ?.replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? ' ' : space));
      if (stored === undefined) continue;
      const { origin } = store;
      const kept = sentence.tokens.filter(({ verbatim }) => verbatim);
      const tokens = this.read(stored, kept);
      const partners = pairKept(kept, tokens);
      const lost = kept.filter((token) => ![...partners.values()].includes(token));
      const terms = sentence.graphs.flatMap(labelsOf).flatMap(({ term }) => term?.target.spelling ?? []);
      const isSound =
        origin === 'memory'
          ? lost.length === 0 &&
            tokens.every((token) => !token.verbatim || partners.has(token)) &&
            terms.every((term) => stored.toLowerCase().includes(term.toLowerCase()))
          : !lost.some(({ start, end }) => keep.some(([from, to]) => from < end && start < to));
      if (!isSound) continue;

      const { source, links } = this.aligner.align(sentence.tokens, tokens);
      const words = tokens.map((word): DraftWord => {
        const partner = partners.get(word);
        return { word, id: NONE, sources: partner ? [partner] : [], origin, occurrences: 0, confidence: 1 };
      });
      for (const link of links) {
        const [from, at] = [source[linkSource(link)], linkTarget(link)];
        if (!from.verbatim && !partners.has(tokens[at])) words[at].sources.push(from);
      }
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
      return { words, score: 0, values: NO_VALUES, phrases: [phrase], path: source, storedText: stored };
    }
    return undefined;
  }

  /** Spans that are no placeholders by their looks must be searched for. */
  private read(stored: string, kept: readonly Token[]): Token[] {
    const tokens = this.target.read(stored);
    const missing = kept.filter(({ text }) => !tokens.some((token) => token.verbatim && token.text === text));
    const keep = [...new Set(missing.map(({ text }) => text))].flatMap((text) => rangesOf(text, stored));
    return keep.length === 0 ? tokens : this.target.read(stored, keep);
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
