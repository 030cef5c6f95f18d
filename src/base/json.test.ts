import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from './json.ts';

test('reads whatever JSON.parse does', () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      fc.pre(!text.includes('__proto__'));
      expect(parseJson(text, 'f')).toEqual(JSON.parse(text));
    }),
  );
});

test('allows comments, trailing commas, and a key that another object has too', () => {
  const text = '// mine\r\n{ "lm": { "lm": 1, }, /* "lm": 2 */ "list": [{ "a": "//" }, { "a": 1 },], }';
  expect(parseJson(text, 'f')).toEqual({ lm: { lm: 1 }, list: [{ a: '//' }, { a: 1 }] });
});

test.each([
  ['{\n"search": { "pops": 1 },\n"search": {}\n}', 'f, line 3: "search" is given twice'],
  ['{\r\n"pops": NaN\r\n}', 'f, line 2: not valid JSON: invalid symbol at "NaN"'],
  ['{\n"a": 1\n"b": 2\n}', 'f, line 3: not valid JSON: comma expected at "\\"b\\""'],
  ['{\n"a": 1\n', 'f, line 3: not valid JSON: close brace expected at the end'],
  ['', 'f, line 1: not valid JSON: value expected at the end'],
])('refuses %j with its line', (text, message) => {
  expect(() => parseJson(text, 'f')).toThrow(message);
});
