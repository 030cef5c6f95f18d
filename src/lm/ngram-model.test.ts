import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyWord, backoffScore, walk } from '../../test/support/ngrams.ts';
import { range } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { toSequences } from '../base/sequences.ts';
import { FIRST_WORD, SENTENCE_END, SENTENCE_START, UNKNOWN } from '../text/vocabulary.ts';
import { estimateKneserNey } from './kneser-ney.ts';
import { NgramModel } from './ngram-model.ts';
import { packNgrams } from './pack-ngrams.ts';
import { TrieBuilder } from './trie-builder.ts';

const WORDS = [UNKNOWN, FIRST_WORD, FIRST_WORD + 1, FIRST_WORD + 2];

/** `entries` are [words, log probability, backoff]; a repeated n-gram keeps its first values. */
function build(order, entries) {
  const builder = new TrieBuilder(order);
  const ngrams = new Map();
  for (const [words, logProbability, backoff] of entries.toSorted((a, b) => a[0].length - b[0].length)) {
    const key = words.join(' ');
    expect(builder.add(words, logProbability, backoff)).toBe(!ngrams.has(key));
    if (!ngrams.has(key)) ngrams.set(key, { logProbability, backoff: words.length < order ? backoff : 0 });
  }
  return { model: new NgramModel(packNgrams(builder.finish())), ngrams };
}

/** Any set of n-grams, so with prefixes and suffixes missing and with backoffs where nothing follows. */
const anyPrunedModel = fc.integer({ min: 1, max: 5 }).chain((order) => {
  const weights = [fc.integer({ min: -80, max: 0 }).map((n) => n / 8), fc.constantFrom(0, 0, -0.5, -2, 0.25)];
  const ngram = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: order });
  const unigrams = [SENTENCE_START, SENTENCE_END, ...WORDS].map((word) =>
    fc.tuple(fc.constant([word]), ...weights),
  );
  return fc
    .tuple(fc.tuple(...unigrams), fc.array(fc.tuple(ngram, ...weights), { maxLength: 40, size: 'max' }))
    .map((parts) => build(order, parts.flat()));
});

const anyEstimatedModel = fc
  .tuple(fc.array(fc.array(anyWord(3), { minLength: 1 }), { minLength: 1 }), fc.integer({ min: 1, max: 5 }))
  .map(([sentences, order]) => ({
    model: new NgramModel(estimateKneserNey(toSequences(sentences), order).model),
  }));

const anyText = fc.array(fc.constantFrom(...WORDS, 99), { minLength: 6, maxLength: 10 });

function allTexts(maxLength) {
  if (maxLength === 0) return [[]];
  return [[], ...allTexts(maxLength - 1).flatMap((rest) => WORDS.map((word) => [word, ...rest]))];
}

function expectBackoffScores({ model, ngrams }, text) {
  const expected = text.map((word, at) => backoffScore(ngrams, text.slice(0, at), word));
  // The weights are multiples of a power of two, so nothing is rounded.
  expect(walk(model, model.emptyState, text).map(({ score }) => score)).toEqual(expected.map((x) => x + 0));
}

describe('NgramModel', () => {
  it('scores as plain backing off does, whichever n-grams were pruned', () => {
    fc.assert(fc.property(anyPrunedModel, anyText, expectBackoffScores), { numRuns: 500 });
  });

  it('scores rightly with large tables and more backoffs than there are shapes', () => {
    const random = new Random(3);
    const word = () => FIRST_WORD + 3 * Math.floor(2000 ** random.next());
    const texts = range(6000).map(() => range(1 + random.below(4)).map(word));
    const unigrams = [UNKNOWN, SENTENCE_START, ...texts.flat()].map((id) => [id]);
    const weight = () => -random.below(400) / 64;
    const built = build(
      4,
      [...unigrams, ...texts].map((words) => [words, weight(), weight()]),
    );
    for (const text of texts.slice(0, 1500))
      expectBackoffScores(built, [word(), ...text, word() + random.below(2)]);
  });

  it('lists the n-grams that it was given, and others that change no score', () => {
    fc.assert(
      fc.property(anyPrunedModel, anyText, ({ model, ngrams }, text) => {
        const listed = range(model.order).flatMap((level) => [...model.ngrams(level + 1)]);
        const found = new Map(listed.map(({ words, ...weights }) => [words.join(' '), weights]));
        expect(found.size).toBe(listed.length);
        for (const [key, weights] of ngrams) expect(found.get(key)).toEqual(weights);
        expectBackoffScores({ model, ngrams: found }, text);
      }),
    );
  });

  it('keeps in its state the longest suffix that the text continued, and no more', () => {
    const sentences = [
      [4, 5, 6],
      [7, 5, 6],
    ];
    const model = new NgramModel(estimateKneserNey(toSequences(sentences), 3).model);
    const after = (...words) => walk(model, model.emptyState, words).at(-1).state;
    expect(after(SENTENCE_START)).toBe(model.startState);
    expect(after(4, 5, 6)).toBe(after(7, 5, 6));
    expect(after(6, 5)).toBe(after(5));
    expect(after(4, 5)).not.toBe(after(5));
    expect(after(4, 99)).toBe(model.emptyState);
    expect(after(5, 6, SENTENCE_END)).toBe(model.emptyState);
  });

  it('is independent of the left exactly when no context changes the state, and soon', () => {
    const contexts = allTexts(3).flatMap((words) => [words, [SENTENCE_START, ...words]]);
    fc.assert(
      fc.property(fc.oneof(anyPrunedModel, anyEstimatedModel), anyText, ({ model }, fragment) => {
        const alone = walk(model, model.emptyState, fragment);
        const first = alone.findIndex(({ independentLeft }) => independentLeft);
        expect(first).toBeGreaterThanOrEqual(0);
        expect(first + 1).toBeLessThanOrEqual(Math.max(1, model.order - 1));
        const inContext = contexts.map((context) =>
          walk(model, model.emptyState, [...context, ...fragment]).slice(context.length),
        );
        const sameStateAt = (at) => inContext.every((steps) => steps[at].state === alone[at].state);
        const sameScoreAt = (at) => inContext.every((steps) => steps[at].score === alone[at].score);
        expect(range(fragment.length).findIndex(sameStateAt)).toBe(first);
        expect(
          range(fragment.length)
            .slice(first + 1)
            .every(sameScoreAt),
        ).toBe(true);
      }),
      { numRuns: 400 },
    );
  });

  it('refuses word ids that do not fit in a node', () => {
    expect(() =>
      build(1, [
        [[UNKNOWN], -1, 0],
        [[16_000_000], -1, 0],
      ]),
    ).toThrow(/at most 16 million/);
  });
});
