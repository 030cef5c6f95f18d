import type { CheckContext } from '../check/check.ts';
import { settleNotation } from '../text/frame/notation.ts';
import type { TextModel } from '../text/text-model.ts';
import { UNKNOWN } from '../text/vocabulary.ts';
import type { InputReader } from './input/reader.ts';

/** What a model's two sides tell the checks: their languages, their notations, and the words that both have. */
export function checkContextOf({ text: source, habits }: InputReader, target: TextModel): CheckContext {
  const [from, to] = [source.settings.language, target.settings.language];
  const knows = (side: TextModel, word: string): boolean =>
    [word, word.toLowerCase()].some((form) => side.vocabulary.id(form) !== UNKNOWN);
  return {
    from,
    to,
    notation: {
      source: settleNotation(habits.notation.source, from),
      target: settleNotation(habits.notation.target, to),
    },
    usageOf(word) {
      if (!knows(target, word)) return knows(source, word) ? 'translated' : 'rare';
      // A corpus quotes the source language here and there, so a common word of it proves little.
      return /^\p{Lu}/u.test(word) ? 'kept' : undefined;
    },
  };
}
