import { expect, it } from 'vitest';
import { forRandom, randomWords, WORDS } from '../../test/support/random-models.ts';
import { range, sum } from '../base/lists.ts';
import { toSequences } from '../base/sequences.ts';
import { FIRST_WORD, SENTENCE_END, UNKNOWN } from '../text/vocabulary.ts';
import { estimateKneserNey } from './kneser-ney.ts';
import { NgramModel } from './ngram-model.ts';

const randomText = (random) => toSequences(range(5 + random.below(40)).map(() => randomWords(random, 1, 8)));

function scoresOf(fields, words) {
  const model = new NgramModel(fields);
  model.state = model.startState;
  return words.map((word) => model.score(model.state, word));
}

it('is smaller when cut, and its probabilities still sum to one after any history', () => {
  forRandom(40, (random) => {
    const text = randomText(random);
    const whole = estimateKneserNey(text, 5).model;
    const { model } = estimateKneserNey(text, 5, { cut: { share: 0.2 + random.next() / 2, least: 1 } });
    expect(sum(model.counts)).toBeLessThan(sum(whole.counts));
    expect(model.counts.slice(0, 2)).toEqual(whole.counts.slice(0, 2));
    for (const length of range(7)) {
      const history = randomWords(random, length, length);
      const next = [UNKNOWN, SENTENCE_END, ...WORDS].map(
        (word) => scoresOf(model, [...history, word])[length],
      );
      expect(sum(next.map(Math.exp))).toBeCloseTo(1, 4);
    }
  });
});

it('has the same n-grams and nearly the same scores when rounded, in fewer cells', () => {
  forRandom(40, (random) => {
    const [text, order] = [randomText(random), 1 + random.below(5)];
    const [wide, narrow] = [false, true].map((rounded) => estimateKneserNey(text, order, { rounded }).model);
    expect(narrow.cells.length).toBeLessThan(0.85 * wide.cells.length);
    const words = [...randomWords(random, 0, 20), 999, SENTENCE_END];
    const exact = scoresOf(wide, words);
    scoresOf(narrow, words).forEach((score, at) => expect(score).toBeCloseTo(exact[at], 1));
    const listed = (fields) => [...new NgramModel(fields).ngrams(order)].map(({ words }) => words);
    expect(listed(narrow)).toEqual(listed(wide));
  });
});

it.each([0xfffe, 0xffff, 0x10000 + FIRST_WORD])(
  'tells word %i from an empty slot and from others',
  (word) => {
    const text = toSequences([...range(9).map((at) => [FIRST_WORD, FIRST_WORD + at]), [FIRST_WORD, word]]);
    const [wide, rounded] = [false, true].map((rounded) => estimateKneserNey(text, 3, { rounded }).model);
    expect(scoresOf(rounded, [FIRST_WORD, word])[1]).toBeCloseTo(scoresOf(wide, [FIRST_WORD, word])[1], 1);
  },
);
