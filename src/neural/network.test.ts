import fc from 'fast-check';
import { expect, test } from 'vitest';
import { link } from '../align/links.ts';
import { Arena } from '../base/arena.ts';
import { range, sum } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { toSequences } from '../base/sequences.ts';
import { Network } from './network.ts';
import { neuralSchema } from './settings.ts';
import { Tape } from './tape.ts';
import { initialNetwork, trainNetwork } from './training.ts';
import { classifyRanks } from './word-ranks.ts';

/** The target is the source backwards, with each word renamed. */
function mirrorCorpus(seed, pairs, words) {
  const random = new Random(seed);
  const sources = range(pairs).map(() => range(2 + random.below(3)).map(() => 10 + random.below(words)));
  return {
    source: toSequences(sources),
    target: toSequences(sources.map((source) => source.map((word) => word + 1000).reverse())),
    links: toSequences(sources.map((source) => source.map((_, at) => link(at, source.length - 1 - at)))),
  };
}

const scoreAll = (network, source, targets) =>
  network.score(new Tape(network.arena), toSequences([source]), toSequences(targets), () => 0);

test('the matrix product equals its definition, with either factor order in memory', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom(8, 24),
      fc.integer({ min: 1, max: 7 }),
      fc.boolean(),
      (rows, columns, depth, transposed) => {
        const arena = new Arena();
        const [c, a, b] = [rows * columns, rows * depth, depth * columns].map((size) => arena.take(size));
        const random = new Random(rows, depth);
        const before = arena.floats.slice(0, arena.used).map(() => random.below(9) - 4);
        arena.floats.set(before);
        const [rowStep, step] = transposed ? [1, rows] : [depth, 1];
        arena.kernels.multiply(c, columns, a, rowStep, step, b, columns, rows, columns, depth);
        const expected = before.map((value, at) => {
          const [row, column] = [Math.floor(at / columns), at % columns];
          return at >= a
            ? value
            : value +
                sum(
                  range(depth).map(
                    (k) => before[a + row * rowStep + k * step] * before[b + k * columns + column],
                  ),
                );
        });
        expect(arena.floats.slice(0, arena.used)).toEqual(expected);
      },
    ),
  );
});

test('gradients equal finite differences, in every matrix', () => {
  const corpus = mirrorCorpus(1, 400, 300);
  const network = new Network(initialNetwork(corpus, 16, false, 1));
  const { arena, parameterCount } = network;
  arena.take(parameterCount);
  const batch = mirrorCorpus(2, 6, 300);
  const tape = new Tape(arena, { random: new Random(1), dropout: 0 });
  const loss = () => {
    tape.clear();
    return -sum(network.score(tape, batch.source, batch.target, (pair) => pair));
  };
  loss();
  tape.backward();
  const matrices = [
    network.sourceWords,
    network.output.words,
    ...Object.values(network.layers).flatMap(Object.values),
  ];
  for (const { start, rows, stride } of matrices) {
    const slope = (at) => arena.floats[at + parameterCount];
    const steepest = range(rows * stride)
      .map((at) => start + at)
      .sort((a, b) => Math.abs(slope(b)) - Math.abs(slope(a)));
    for (const at of steepest.slice(0, 3)) {
      const value = arena.floats[at];
      const [above, below] = [0.02, -0.02].map((step) => ((arena.floats[at] = value + step), loss()));
      arena.floats[at] = value;
      expect(Math.abs((above - below) / 0.04 - slope(at))).toBeLessThan(0.002 + 0.01 * Math.abs(slope(at)));
    }
  }
});

test('a list scores as its entries do alone', () => {
  const network = new Network(initialNetwork(mirrorCorpus(1, 100, 8), 16, true, 1));
  const targets = [[1010, 1011], [1012, 1011], [], [1011], [1010, 1011, 2 ** 29], [1013, 1010, 1011]];
  scoreAll(network, [10, 11, 77], targets).forEach((score, at) =>
    expect(score).toBeCloseTo(scoreAll(network, [10, 11, 77], [targets[at]])[0], 4),
  );
});

test.each([false, true])('training learns words and their order (right to left: %s)', (rightToLeft) => {
  const corpus = mirrorCorpus(1, 1500, 8);
  const settings = neuralSchema.parse({ size: 32, epochs: 15 });
  let state = initialNetwork(corpus, settings.size, rightToLeft, 1);
  for (const index of [0, 1]) {
    const { network, adam } = trainNetwork(state, corpus, settings, { index, count: 2, seed: 1 });
    state = { ...network, ...adam };
  }
  const [right, ...wrong] = scoreAll(
    new Network(state),
    [10, 13, 15],
    [
      [1015, 1013, 1010],
      [1010, 1013, 1015],
      [1015, 1013],
      [1015, 1012, 1010],
    ],
  );
  expect(Math.exp(right)).toBeGreaterThan(0.7);
  expect(sum([right, ...wrong].map(Math.exp))).toBeLessThan(1);
});

test('decay shrinks the weights, also those of words that training never meets', () => {
  const start = initialNetwork(mirrorCorpus(1, 300, 16), 16, false, 1);
  const unmet = start.sourceRanks[25] * new Network(start).sourceWords.stride;
  const after = (decay) => {
    const settings = neuralSchema.parse({ size: 16, decay });
    const slice = { index: 0, count: 1, seed: 1 };
    return trainNetwork(start, mirrorCorpus(1, 300, 8), settings, slice).network.parameters[unmet];
  };
  expect(after(0)).toBe(start.parameters[unmet]);
  expect(after(1) / after(0)).toBeGreaterThan(0.5);
  expect(after(1) / after(0)).toBeLessThan(0.9);
});

test('classes cover the ranks in order, and none is empty before the last rank', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1000), { minLength: 2, maxLength: 60 }), (counts) => {
      const starts = Array.from(classifyRanks(counts, 8));
      expect([starts[0], starts[8]]).toEqual([0, counts.length]);
      starts
        .slice(1)
        .forEach((start, at) =>
          expect(start).toBeGreaterThanOrEqual(Math.min(starts[at] + 1, counts.length)),
        );
    }),
  );
});
