import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { checkGoldLinks, formatLinks, readGoldLinks } from './links.ts';

const readText = (text, pairs = 3) => readGoldLinks(scratch({ gold: text })('gold'), pairs);

test.each(['0-0 1?2 10-3\n\n2?2\n', '\ufeff 0-0\t1p2  10-3 \r\n\r\n2P2\r\n\r\n\r\n'])(
  'sure and possible links are read from %j',
  async (text) => {
    const gold = await readText(text);
    expect(gold.map(({ sure, possible }) => [formatLinks(sure), formatLinks(possible)])).toEqual([
      ['0-0 10-3', '1-2'],
      ['', ''],
      ['', '2-2'],
    ]);
  },
);

test.each([
  ['0-0\n1:1\n', /gold, line 2: "1:1" is not a link/],
  ['0--1\n', /line 1: "0--1" is not a link/],
  ['\n\n', /holds no links/],
  ['0-0\n'.repeat(4), /4 pairs, but the corpus has only 3/],
])('%j is refused', (text, message) => expect(readText(text)).rejects.toThrow(message));

test('a link outside its pair is refused with its line', async () => {
  const gold = await readText('1-2\n0-0 1?3\n');
  expect(() => checkGoldLinks('gold', gold, () => [2, 4])).not.toThrow();
  expect(() => checkGoldLinks('gold', gold, () => [2, 3])).toThrow(/line 2: 1-3 lies outside/);
  expect(() => checkGoldLinks('gold', gold, () => [1, 4])).toThrow(/line 1: 1-2 lies outside/);
});
