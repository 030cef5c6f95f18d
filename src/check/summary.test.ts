import { expect, test } from 'vitest';
import { range } from '../base/lists.ts';
import { FlagSummary } from './summary.ts';

test('doubtful words do not hide a fault further on', () => {
  const doubts = range(20).map((at) => ({ kind: 'built', message: 'Built', line: at + 1 }));
  const lines = new FlagSummary([...doubts, { kind: 'negation', message: 'Lost', line: 30 }]).lines('a');
  expect(lines).toEqual([
    'a: 21 flags (built 20, negation 1) to review; here are 5',
    ...[1, 2, 3, 4].map((line) => `a, line ${line}: Built [built]`),
    'a, line 30: Lost [negation]',
  ]);
});
