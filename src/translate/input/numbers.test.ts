import { expect, it } from 'vitest';
import { mayChange, numberKey } from './numbers.ts';

it.each([
  [['1,000', '1.000', '1000', '١٠٠٠', '１０００', '1000s'], '1000'],
  [['2.5', '2,5', '٢٫٥'], '2.5'],
  [['1,234.5', '1.234,5'], '1234.5'],
  [['0.125', '0,125'], '0.125'],
  [['-7', '−7'], '-7'],
  [['seven'], undefined],
])('reads %j as %s', (words, key) => expect(words.map(numberKey)).toEqual(words.map(() => key)));

it.each([
  ['3', '3月', true],
  ['2nd', '2nd', true],
  ['100', '100万', true],
  ['1930', '1930年', false],
  ['3', '3 days', false],
])('knows whether %s may change in %s', (text, line, expected) => {
  expect(mayChange({ text, start: 0, end: text.length }, numberKey(text), line)).toBe(expected);
});
