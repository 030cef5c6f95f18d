import { expect, it } from 'vitest';
import { range } from '../../base/lists.ts';
import { toSequences } from '../../base/sequences.ts';
import { learnQuestions } from './questions.ts';

it('learns the common words that mark questions: anywhere in the source, and first in the target', () => {
  const [common, cue, rare, opener, later] = [4, 5, 6, 7, 8];
  const lines = [
    ...range(5).map(() => ({ source: [common, cue], target: [opener, later], asks: 1 })),
    ...range(4).map(() => ({ source: [rare], target: [rare], asks: 1 })),
    ...range(5).map(() => ({ source: [common], target: [common, opener], asks: 0 })),
    { source: [], target: [], asks: 0 },
  ];
  const [source, target] = ['source', 'target'].map((side) => toSequences(lines.map((line) => line[side])));
  const { cues, openers } = learnQuestions(
    source,
    target,
    Uint8Array.from(lines, ({ asks }) => asks),
  );
  const marked = (flags) => range(flags.length).filter((word) => flags[word]);
  expect([marked(cues), marked(openers)]).toEqual([[cue], [opener]]);
});
