import { expect, test } from 'vitest';
import { bracketTouches } from './brackets.ts';

test('a full-width bracket that is written narrow gets the space that it held', () => {
  const source = '棗（なつめ）は';
  const [opener, closer] = [
    ['(', 1],
    [')', 5],
  ].map(([text, start]) => ({ spelling: text, copy: { text, start, end: start + 1 } }));
  const word = { spelling: 'Natsume' };
  const pairs = [
    [word, opener],
    [opener, word],
    [word, closer],
    [closer, word],
    [closer, opener],
  ];
  expect(pairs.map(([left, right]) => bracketTouches(left, right, source, true))).toEqual([
    false,
    true,
    true,
    false,
    false,
  ]);
  expect(bracketTouches(word, opener, source, false)).toBeUndefined();
});
