import { expect, it } from 'vitest';
import { Lexicon } from '../../align/lexicon.ts';
import { alignerSchema } from '../../align/settings.ts';
import { range } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { toSequences } from '../../base/sequences.ts';
import { read } from '../../jobs/artifact.ts';
import { Stages } from '../../jobs/stages.ts';
import { trainAligner } from './alignment-stages.ts';
import { trainIbm3 } from './ibm3-stages.ts';

const train = (sources, targets, settings = {}) =>
  Stages.temporary({ threads: 1 }, async (stages) => {
    const [source, target] = [sources, targets].map((side) => stages.put('side', toSequences(side)));
    const { model } = await trainAligner(
      stages,
      'Align',
      { source, target },
      alignerSchema.parse(settings),
      [],
    );
    return { before: read(model), after: read(await trainIbm3(stages, { source, target }, model, 3)) };
  });

function sentences(count, length, seed) {
  const random = new Random(seed);
  return range(count).map(() => range(length).map(() => 4 + random.below(40)));
}

it('sharpens a weak aligner in both directions', async () => {
  const sources = sentences(400, 6, 1);
  const targets = sources.map((words) => words.map((word) => word + 50));
  const { before, after } = await train(sources, targets, { ibm1Iterations: 1, hmmIterations: 0 });
  for (const direction of ['forward', 'reverse']) {
    for (const word of range(44).slice(4)) {
      expect(new Lexicon(before)[direction](word, word + 50)).toBeLessThan(0.5);
      expect(new Lexicon(after)[direction](word, word + 50)).toBeGreaterThan(0.8);
    }
  }
});

it.each([
  ['long sentences', sentences(6, 100, 1), sentences(6, 100, 2)],
  ['one pair', [[4]], [[4]]],
  ['three pairs', sentences(3, 2, 1), sentences(3, 3, 2)],
  ['duplicates', Array(200).fill([4, 5, 5]), Array(200).fill([6, 4])],
  ['one repeated word', [Array(100).fill(4)], [Array(90).fill(4)]],
  ['lopsided pairs', [[4], Array(40).fill(5), [6]], [Array(9).fill(4), [5], Array(30).fill(6)]],
  ['empty and overlong sides', [[], [4], Array(1001).fill(5)], [[4], [], [5]]],
])('gives proper probabilities for %s', async (_, sources, targets) => {
  const { after } = await train(sources, targets);
  const { forward, reverse, forwardFloors, reverseFloors } = after;
  const values = [forward, reverse, forwardFloors, reverseFloors].flatMap((array) => [...array]);
  expect(values.length).toBeGreaterThan(0);
  expect(values.filter((value) => !(value > 0 && value <= 1))).toEqual([]);
});
