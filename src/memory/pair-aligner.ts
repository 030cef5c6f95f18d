import { Aligner, type AlignerFields } from '../align/aligner.ts';
import type { Lexicon } from '../align/lexicon.ts';
import { link, linkSource, linkTarget } from '../align/links.ts';
import { type Token, wordOf } from '../text/tokens/token.ts';
import { UNKNOWN, type Vocabulary } from '../text/vocabulary.ts';

export interface AlignedTokens {
  /** Cut as the model's first rule table has them. */
  source: Token[];
  sourceIds: Int32Array;
  targetIds: Int32Array;
  links: Int32Array;
}

/** The source side as the rules have it. */
export interface RuleSide {
  vocabulary: Vocabulary;
  split(words: readonly Token[]): Token[];
}

const isAtom = ({ text, verbatim }: Token): boolean => !!verbatim || /\p{Nd}/u.test(text);

/** A number, a placeholder or an unknown word that both sides hold equally often is linked to itself alone. */
function linkCopies(
  links: Int32Array,
  source: readonly Token[],
  target: readonly Token[],
  isCopied: (at: number) => boolean,
): Int32Array {
  const placesOf = (tokens: readonly Token[], { text }: Token): number[] =>
    tokens.flatMap((token, at) => (token.text === text ? at : []));
  const copies = source.flatMap((token, at) => {
    if (!isCopied(at)) return [];
    const [from, to] = [placesOf(source, token), placesOf(target, token)];
    return from.length === to.length ? link(at, to[from.indexOf(at)]) : [];
  });
  if (copies.length === 0 || links.length === 0) return links;
  const [froms, tos] = [new Set(copies.map(linkSource)), new Set(copies.map(linkTarget))];
  return Int32Array.of(
    ...links.filter((one) => !froms.has(linkSource(one)) && !tos.has(linkTarget(one))),
    ...copies,
  ).sort();
}

/** Aligns new pairs with the aligner that training saved, which it loads when first asked. */
export class PairAligner {
  private readonly load: () => AlignerFields;
  private readonly source: RuleSide;
  private readonly targetWords: Vocabulary;
  private loaded?: Aligner;

  constructor(load: () => AlignerFields, source: RuleSide, targetWords: Vocabulary) {
    this.load = load;
    this.source = source;
    this.targetWords = targetWords;
  }

  get lexicon(): Lexicon {
    return this.aligner.lexicon;
  }

  private get aligner(): Aligner {
    return (this.loaded ??= new Aligner(this.load()));
  }

  align(words: readonly Token[], target: readonly Token[]): AlignedTokens {
    const source = this.source.split(words);
    const sourceIds = Int32Array.from(source, (token) => this.source.vocabulary.id(wordOf(token)));
    const targetIds = Int32Array.from(target, (token) => this.targetWords.id(wordOf(token)));
    const links = this.aligner.align(sourceIds, targetIds, 'grow-diag-final-and');
    const isCopied = (at: number): boolean => sourceIds[at] === UNKNOWN || isAtom(source[at]);
    return { source, sourceIds, targetIds, links: linkCopies(links, source, target, isCopied) };
  }
}
