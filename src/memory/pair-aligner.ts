import { Aligner } from '../align/aligner.ts';
import type { Lexicon } from '../align/lexicon.ts';
import { type ModelBuffers, partOf } from '../model/model.ts';
import type { TextModel } from '../text/text-model.ts';
import type { Token } from '../text/tokens/token.ts';
import type { InputReader } from '../translate/input/reader.ts';

export interface AlignedTokens {
  /** Cut as the model's first rule table has them. */
  source: Token[];
  sourceIds: Int32Array;
  targetIds: Int32Array;
  links: Int32Array;
}

/** Aligns new pairs with the aligner that training saved. */
export class PairAligner {
  private readonly buffers: ModelBuffers;
  private readonly reader: InputReader;
  private readonly target: TextModel;
  private loaded?: Aligner;

  constructor(buffers: ModelBuffers, reader: InputReader, target: TextModel) {
    this.buffers = buffers;
    this.reader = reader;
    this.target = target;
  }

  get lexicon(): Lexicon {
    return this.aligner.lexicon;
  }

  private get aligner(): Aligner {
    return (this.loaded ??= new Aligner(partOf(this.buffers, 'aligner')));
  }

  align(words: readonly Token[], target: readonly Token[]): AlignedTokens {
    const source = this.reader.split(words);
    const sourceIds = Int32Array.from(source, ({ text }) => this.reader.vocabulary.id(text));
    const targetIds = Int32Array.from(target, ({ text }) => this.target.vocabulary.id(text));
    return {
      source,
      sourceIds,
      targetIds,
      links: this.aligner.align(sourceIds, targetIds, 'grow-diag-final-and'),
    };
  }
}
