import { expect, it } from 'vitest';
import { score } from '../score.ts';

const f1 = async (hypotheses, ...references) =>
  (await score(hypotheses, references, { metrics: ['punctuation-f1'] }))[0];

it.each([
  ['other words and spacing', ['Yes , I do .'], [['Sure, of course.']], 100],
  ['a mark matched only as often as it is wanted', ['a, b, c, d?'], [['a, b.']], 100 / 3],
  ['marks on another line', ['a.', 'b?'], [['a?', 'b.']], 0],
  ['counts pooled over lines', ['a, b, c.', 'd'], [['a, b, c.', 'd!']], 600 / 7],
  ['marks inside words and numbers', ["It isn't well-known: 1,200.5 at 10:30"], [['So: no']], 100],
  ['text without spaces', ['はい、そう。'], [['ええ、「そう」。']], 200 / 3],
  [
    'the best reference of each line',
    ['a.', 'b?', 'c'],
    [
      ['a.', 'b!', 'c.'],
      ['a!', 'b?', 'c'],
    ],
    100,
  ],
  ['no marks', ['a'], [['a']], 0],
])('scores %s', async (_, hypotheses, references, expected) => {
  expect((await f1(hypotheses, ...references)).score).toBeCloseTo(expected, 9);
});

it('gives precision and recall', async () => {
  expect((await f1(['a, b, c, d?'], ['a, b.'])).details).toBe('(precision = 25.0 recall = 50.0)');
});
