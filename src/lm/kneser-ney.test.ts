import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyWord, slowKneserNey, walk } from '../../test/support/ngrams.ts';
import { UserError } from '../base/errors.ts';
import { range, sum } from '../base/lists.ts';
import { pack, unpack } from '../base/packed.ts';
import { Random } from '../base/random.ts';
import { toSequences } from '../base/sequences.ts';
import { FIRST_WORD, SENTENCE_END, SENTENCE_START, UNKNOWN } from '../text/vocabulary.ts';
import { estimateKneserNey } from './kneser-ney.ts';
import { NgramModel } from './ngram-model.ts';

function train(sentences, order) {
  const { model, warnings } = estimateKneserNey(toSequences(sentences), order);
  return { model: new NgramModel(unpack(pack(model))), warnings };
}

function expectSlowScores(sentences, order, tests) {
  const { model } = train(sentences, order);
  const probability = slowKneserNey(sentences, order);
  for (const test of tests) {
    const words = [...test, SENTENCE_END];
    walk(model, model.startState, words).forEach(({ score }, at) => {
      expect(score).toBeCloseTo(Math.log(probability([SENTENCE_START, ...words.slice(0, at)], words[at])), 4);
    });
  }
}

const anySentence = (size) => fc.array(anyWord(size), { maxLength: 8 });
const anyCorpus = fc
  .array(anySentence(7), { minLength: 1, maxLength: 30, size: 'max' })
  .filter((sentences) => sentences.flat().length > 0);
const anyOrder = fc.integer({ min: 1, max: 6 });

describe('Kneser-Ney estimation', () => {
  it('equals the formulas on small corpora', () => {
    fc.assert(
      fc.property(anyCorpus, anyOrder, anySentence(9), (sentences, order, test) => {
        expectSlowScores(sentences, order, [test, sentences[0]]);
      }),
    );
  });

  it('equals the formulas where every discount can be estimated', () => {
    const random = new Random(1);
    const word = () => FIRST_WORD + Math.floor(300 ** (random.next() ** 2));
    const sentences = range(320).map(() => range(random.below(9)).map(word));
    expect(train(sentences.slice(20), 3).warnings).toEqual([]);
    expectSlowScores(sentences.slice(20), 3, sentences.slice(0, 30));
  });

  it('gives probabilities that sum to one after any history', () => {
    fc.assert(
      fc.property(anyCorpus, anyOrder, anySentence(9), (sentences, order, history) => {
        const { model } = train(sentences, order);
        const words = [UNKNOWN, SENTENCE_END, ...new Set(sentences.flat())];
        for (const { state } of walk(model, model.emptyState, [SENTENCE_START, ...history])) {
          expect(sum(words.map((word) => Math.exp(model.score(state, word))))).toBeCloseTo(1, 5);
        }
      }),
    );
  });

  it('says for which lengths the discounts fell back', () => {
    const duplicates = range(50).map(() => [4]);
    expect(train(duplicates, 5).warnings).toEqual([expect.stringContaining('of length 1, 2, 3;')]);
    expectSlowScores(duplicates, 16, [[4], [4, 4], []]);
  });

  it('knows only the ids that it has seen', () => {
    const { model } = train([[5, 7]], 2);
    expect(range(10).filter((word) => model.knows(word))).toEqual([SENTENCE_START, SENTENCE_END, 5, 7]);
    for (const word of [-1, 3, 6, 8, 2 ** 24 + 5, 2 ** 31 - 1]) {
      expect(walk(model, model.startState, [word])).toEqual(walk(model, model.startState, [UNKNOWN]));
    }
  });

  it('refuses a corpus without words and an impossible order', () => {
    for (const sentences of [[], [[], []]]) expect(() => train(sentences, 3)).toThrow(/no words/);
    for (const order of [0, 17, 2.5, NaN]) expect(() => train([[4]], order)).toThrow(UserError);
  });
});
