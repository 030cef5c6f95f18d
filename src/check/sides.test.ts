import { expect, test } from 'vitest';
import { readSides } from './sides.ts';

test('a doubled apostrophe parts no word, and moves no later one', () => {
  const { source } = readSides("It can''t open {0} now", '', { formats: ['java'] });
  expect(source.prose).toBe("It  can't open     now");
});
