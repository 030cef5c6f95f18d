import { expect, test } from 'vitest';
import { range } from '../../base/lists.ts';
import { learnNegation } from './learn-negation.ts';

test('a negation that is spelt like another word may be translated as that word, and not as its companions', () => {
  const times = (count, source, target) =>
    range(count).map((nth) => [`${source} v${nth}`, `${target} w${nth}`]);
  const pairs = [
    ...times(80, 'lam', 'did not'),
    ...times(12, 'lam', 'why did'),
    ...times(8, 'limadha lam', 'why did not'),
    ...times(90, 'limadha', 'why did'),
  ];
  const [source, target] = [0, 1].map((side) =>
    pairs.map((pair) => pair[side].split(' ').map((letters) => ({ id: 1, letters }))),
  );
  const cues = learnNegation({ source, target }, { source: 'xx', target: 'en' });
  expect(cues.source.sure).toEqual(['lam']);
  expect(cues.target.possible).toEqual(['why']);
});
