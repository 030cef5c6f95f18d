import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadTokenizer } from './tokenizer.ts';

const settings = { language: 'en', pretokenized: false, case: 'keep' };
const plain = await loadTokenizer(settings);
const patent = await loadTokenizer({ ...settings, patentSymbols: true });

it.each([
  ['at 25.degree. C.', 'at 25 ° C .'],
  ['.alpha.-olefin, 5 .mu.m, 2 k.OMEGA.', 'α - olefin , 5 μm , 2 kΩ'],
  ['CO.sub.2 and V.sub.out', 'CO2 and Vout'],
  ['.alpha..sub.1.ltoreq.2.times.10.sup.3', 'α1 ≤ 2 × 10 ^ 3'],
  ['5.+-.1', '5 ± 1'],
])('reads %s', (line, tokens) => {
  expect(patent(line).map(({ text }) => text)).toEqual(tokens.split(' '));
});

it.each([
  'www.alpha.com',
  'https://x.org/a.sub.b',
  'j.beta.s@example.org',
  'api.beta.example.org',
  'x.alpha.com',
  'v1.0.beta.2',
  'It was...about. Many.times. A .Degree. too',
])('leaves %s alone', (line) => expect(patent(line)).toEqual(plain(line)));

it('gives ranges in the original line', () => {
  const line = 'ﬁne CO.sub.2 at 5.degree. now';
  expect(patent(line).map(({ start, end }) => line.slice(start, end))).toEqual(
    'ﬁne CO.sub.2 at 5 .degree. now'.split(' '),
  );
  const pieces = fc.constantFrom('.sub.', '.mu.', '.TM.', '.', ' ', 'a', '1', '℃', 'ﬁ');
  const inOrder = fc.property(fc.string({ unit: pieces }), (text) => {
    const tokens = patent(text);
    return tokens.every(
      ({ start, end }, at) => (tokens[at - 1]?.end ?? 0) <= start && start < end && end <= text.length,
    );
  });
  fc.assert(inOrder);
});
