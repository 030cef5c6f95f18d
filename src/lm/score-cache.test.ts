import { expect, test } from 'vitest';
import { range } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { toSequences } from '../base/sequences.ts';
import { FIRST_WORD } from '../text/vocabulary.ts';
import { estimateKneserNey } from './kneser-ney.ts';
import { NgramModel } from './ngram-model.ts';
import { ScoreCache } from './score-cache.ts';

test('answers as the model does, also when questions outnumber its entries', () => {
  const random = new Random(1);
  const anyWord = () => FIRST_WORD + random.below(1 + random.below(200));
  const text = toSequences(range(2000).map(() => range(8).map(anyWord)));
  const fields = estimateKneserNey(text, 3).model;
  const [model, cache] = [new NgramModel(fields), new ScoreCache(new NgramModel(fields))];
  const ask = (scorer, state, word) =>
    [scorer.score(state, word), scorer.state, scorer.independentLeft].join();
  const wrong = range(60_000).filter(() => {
    const [state, word] = [model.state, anyWord()];
    return ask(cache, state, word) !== ask(model, state, word);
  });
  expect(wrong).toEqual([]);
});
