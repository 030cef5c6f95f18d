import type { Vocabulary } from '../text/vocabulary.ts';

export const ENDS_SENTENCE = 1;
/** A plain word or mark: no number, code, address or placeholder. */
export const MAY_BE_DROPPED = 2;

/** Flags by word id. */
export function wordKinds(vocabulary: Vocabulary): Uint8Array {
  return new Uint8Array(vocabulary.size).map((_, id) => {
    const word = vocabulary.word(id);
    const isPlain =
      /^(?:[\p{L}\p{M}'’]+|\p{Terminal_Punctuation})$/u.test(word) &&
      !/^[〇零一二两三四五六七八九十百千万亿億]+$/u.test(word);
    return (/^\p{Sentence_Terminal}$/u.test(word) ? ENDS_SENTENCE : 0) | (isPlain ? MAY_BE_DROPPED : 0);
  });
}
