import { expect, it } from 'vitest';
import { forRandom, randomWords } from '../../../test/support/random-models.ts';
import { range, sum } from '../../base/lists.ts';
import { toSequences } from '../../base/sequences.ts';
import { FIRST_WORD, SENTENCE_END, SENTENCE_START, UNKNOWN } from '../../text/vocabulary.ts';
import { classOf, findClasses } from './word-classes.ts';

/** Of the text under a model of class bigrams, but for a term that no classing changes. */
function likelihood(sentences, classes) {
  const bigrams = sentences.flatMap((words) => {
    const line = [SENTENCE_START, ...words, SENTENCE_END].map((word) => classes[word]);
    return line.slice(1).map((second, at) => [line[at], second]);
  });
  const count = (passes) => bigrams.filter(passes).length;
  return sum(
    bigrams.map(([first, second]) =>
      Math.log(
        count(([a, b]) => a === first && b === second) /
          count(([a]) => a === first) /
          count(([, b]) => b === second),
      ),
    ),
  );
}

it('ends where no word would make the text likelier in another class', () => {
  forRandom(60, (random) => {
    const sentences = range(1 + random.below(8)).map(() => randomWords(random, 0, 7));
    const count = 2 + random.below(2);
    const classes = findClasses(toSequences(sentences), count);
    const found = likelihood(sentences, classes);
    for (const word of new Set(sentences.flat())) {
      for (const other of range(count))
        expect(likelihood(sentences, classes.with(word, FIRST_WORD + other))).toBeLessThan(found + 1e-6);
    }
  });
});

it('puts together the words that stand in the same places, and no unseen word with them', () => {
  const groups = [
    [4, 5],
    [6, 7, 8],
    [10, 11, 12, 13],
  ];
  const sentences = groups[0].flatMap((a) => groups[1].flatMap((b) => groups[2].map((c) => [a, b, c])));
  const classes = findClasses(toSequences(sentences), 3);
  const found = groups.map((words) => [...new Set(words.map((word) => classOf(classes, word)))]);
  expect(found.flat().sort()).toEqual([4, 5, 6]);
  expect([9, 2 ** 29, SENTENCE_END].map((word) => classOf(classes, word))).toEqual([
    UNKNOWN,
    UNKNOWN,
    SENTENCE_END,
  ]);
});
