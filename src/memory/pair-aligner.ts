import { Aligner, type AlignerFields } from '../align/aligner.ts';
import type { Lexicon } from '../align/lexicon.ts';
import { type Token, wordOf } from '../text/tokens/token.ts';
import type { Vocabulary } from '../text/vocabulary.ts';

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
    return { source, sourceIds, targetIds, links };
  }
}
