import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { link } from '../align/links.ts';
import { KernelMemory, memoryKeeping } from '../base/kernel-memory.ts';
import { range, sum } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { sequenceAt, toSequences } from '../base/sequences.ts';
import { LANES, planBatches } from './batches.ts';
import { initialNetwork } from './initial-network.ts';
import { Lstm } from './lstm.ts';
import { layOutWeights } from './lstm-weights.ts';
import { neuralSchema } from './settings.ts';
import { storeNetwork } from './stored-network.ts';
import { Tape } from './tape.ts';
import { openTrainee, stateOf, trainLanes } from './training.ts';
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

function trainNetwork(state, corpus, settings, slice) {
  const trainee = openTrainee(state);
  trainLanes(trainee, corpus, settings, slice, range(LANES));
  return stateOf(trainee);
}

const scoreAll = (network, source, targets) =>
  network.scoreWords(Int32Array.from(source), toSequences(targets)).map(sum);

/** With room for gradients, and with weights that may change. */
function inTraining(fields) {
  const memory = new KernelMemory(memoryKeeping(2 * fields.parameters.length));
  memory.floats.set(fields.parameters, memory.kept);
  return new Lstm(fields, { memory, weights: layOutWeights(fields, memory.kept) });
}

test.each([0, 2])('gradients equal finite differences, in every matrix (guide weight: %d)', (weight) => {
  const fields = initialNetwork(mirrorCorpus(1, 400, 300), { size: 16 }, false, 1);
  const parameterCount = fields.parameters.length;
  const network = inTraining(fields);
  const { memory } = network;
  const { source, target } = mirrorCorpus(2, 6, 300);
  // Each target's first word has no link, and its end attends to the source's.
  const positions = range(6).map((pair) => {
    const { length } = sequenceAt(source, pair);
    return [-1, ...range(length - 1).reverse(), length];
  });
  const tape = new Tape(memory, { random: new Random(1), dropout: 0 });
  const loss = () => {
    tape.clear();
    return network.loss(tape, source, target, { positions: toSequences(positions), weight });
  };
  loss();
  tape.backward();
  const { sourceWords, output, layers } = network.weights;
  const matrices = [sourceWords, output.words, ...Object.values(layers).flatMap(Object.values)];
  for (const { start, rows, stride } of matrices) {
    const slope = (at) => memory.floats[at + parameterCount];
    const steepest = range(rows * stride)
      .map((at) => start + at)
      .sort((a, b) => Math.abs(slope(b)) - Math.abs(slope(a)));
    for (const at of steepest.slice(0, 3)) {
      const value = memory.floats[at];
      const [above, below] = [0.05, -0.05].map((step) => ((memory.floats[at] = value + step), loss()));
      memory.floats[at] = value;
      expect(Math.abs((above - below) / 0.1 - slope(at))).toBeLessThan(0.005 + 0.02 * Math.abs(slope(at)));
    }
  }
});

test('the guide adds to the loss at each symbol that has a position, and only there', () => {
  const network = inTraining(initialNetwork(mirrorCorpus(1, 100, 8), { size: 16 }, false, 1));
  // With keys of zero, attention falls evenly on the two words and the end.
  const { weights: keys } = network.weights.layers.keys;
  network.memory.floats.fill(0, keys.start, keys.row(keys.rows));
  const [source, target] = [
    [10, 11],
    [1011, 1010, 1012],
  ];
  const guide = { positions: toSequences([[1, 0, -1, 2]]), weight: 0.5 };
  const loss = network.loss(new Tape(network.memory), toSequences([source]), toSequences([target]), guide);
  expect(loss + scoreAll(network, source, [target])[0]).toBeCloseTo(0.5 * 3 * Math.log(3), 5);
});

const sentence = (first) => fc.array(fc.integer({ min: first, max: first + 9 }), { maxLength: 5 });

test.each([false, true])(
  'stepping word by word gives the scores of a list (right to left: %s)',
  (rightToLeft) => {
    const network = new Lstm(initialNetwork(mirrorCorpus(1, 100, 8), { size: 16 }, rightToLeft, 1));
    fc.assert(
      fc.property(sentence(10), fc.array(sentence(1010), { maxLength: 9 }), (source, targets) => {
        const encoded = network.encode(toSequences([[12, 13], source]), targets.flat().length);
        const stepped = targets.map((target) => {
          let state = Int32Array.of(1);
          let total = 0;
          for (const word of rightToLeft ? target.toReversed() : target) {
            const symbol = network.symbolOf(word);
            total += encoded.predict(state, Int32Array.of(symbol))[0];
            state = encoded.step(state, Int32Array.of(symbol));
          }
          return total + encoded.predict(state, Int32Array.of(network.end))[0];
        });
        // The states are still held, so this also shows that two callers keep out of each other's way.
        expect([...scoreAll(network, source, targets)]).toEqual(
          stepped.map((total) => expect.closeTo(total, 9)),
        );
        encoded.release();
      }),
    );
  },
);

test('a list is scored from the states that were handed over, if they are of its source and have room', () => {
  const network = new Lstm(initialNetwork(mirrorCorpus(1, 100, 8), { size: 16 }, false, 1));
  const targets = [[1010, 1011], [1012]];
  const expected = scoreAll(network, [10, 11], targets);
  const encode = vi.spyOn(network, 'encode');
  for (const [source, room, calls] of [
    [[10, 11], 9, 1],
    [[10, 11], 2, 2],
    [[10, 12], 9, 2],
  ]) {
    encode.mockClear();
    const encoded = network.encode(toSequences([source]), room);
    const release = vi.spyOn(encoded, 'release');
    const read = () => encoded.step([0], [network.symbolOf(1010)]);
    expect(read()).toEqual(read());
    network.handOver(Int32Array.from(source), encoded);
    expect(scoreAll(network, [10, 11], targets)).toEqual(expected);
    expect([encode.mock.calls.length, release.mock.calls.length]).toEqual([calls, 1]);
  }
});

test('a list that is too long for one group scores as its entries do alone', () => {
  const network = new Lstm(initialNetwork(mirrorCorpus(1, 100, 8), { size: 16 }, false, 1));
  const random = new Random(1);
  const targets = range(500).map(() => range(random.below(80)).map(() => 1010 + random.below(3)));
  const encode = vi.spyOn(network, 'encode');
  const scores = scoreAll(network, [10, 11], targets);
  expect(encode).toHaveBeenCalledTimes(3);
  expect([...scores]).toEqual(targets.map((target) => scoreAll(network, [10, 11], [target])[0]));
});

test('a batch may mix sources and lengths, and each state predicts a distribution', () => {
  const network = new Lstm(initialNetwork(mirrorCorpus(1, 100, 8), { size: 16 }, false, 1));
  const encoded = network.encode(toSequences([[10, 11], [12]]), 3);
  const [a, b] = [1010, 1011].map((word) => network.symbolOf(word));
  const [afterA] = encoded.step(Int32Array.of(0), Int32Array.of(a));
  const [afterAB, afterB] = encoded.step(Int32Array.of(afterA, 1), Int32Array.of(b, b));
  const { end } = network;
  const scores = encoded.predict(
    Int32Array.of(0, afterA, afterAB, 1, afterB),
    Int32Array.of(a, b, end, b, end),
  );
  expect(sum(scores.slice(0, 3))).toBe(scoreAll(network, [10, 11], [[1010, 1011]])[0]);
  expect(sum(scores.slice(3))).toBe(scoreAll(network, [12], [[1011]])[0]);

  const everySymbol = Int32Array.from(range(network.weights.output.words.rows));
  expect(
    sum(
      encoded
        .predict(
          everySymbol.map(() => afterB),
          everySymbol,
        )
        .map(Math.exp),
    ),
  ).toBeCloseTo(1, 5);
  expect(() => encoded.step([0], [b])).toThrow('room');
});

test.each([false, true])('training learns words and their order (right to left: %s)', (rightToLeft) => {
  const corpus = mirrorCorpus(1, 1500, 8);
  const settings = neuralSchema.parse({ size: 32, epochs: 6, dropout: 0 });
  let state = initialNetwork(corpus, settings, rightToLeft, 1);
  for (const index of [0, 1]) {
    const { network, adam } = trainNetwork(state, corpus, settings, { index, count: 2, seed: 1 });
    state = { ...network, ...adam };
  }
  const [right, ...wrong] = scoreAll(
    new Lstm(storeNetwork(state)),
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
  const start = initialNetwork(mirrorCorpus(1, 300, 16), { size: 16 }, false, 1);
  const unmet = start.sourceRanks[25] * layOutWeights(start, 0).sourceWords.stride;
  const after = (decay) => {
    const settings = neuralSchema.parse({ size: 16, decay });
    const slice = { index: 0, count: 1, seed: 1 };
    return trainNetwork(start, mirrorCorpus(1, 300, 8), settings, slice).network.parameters[unmet];
  };
  expect(after(0)).toBe(start.parameters[unmet]);
  const settings = neuralSchema.parse({ size: 16 });
  const steps = planBatches(mirrorCorpus(1, 300, 8).target, settings, new Random(1, 0)).length;
  // Twenty steps decay at once, at the rate of their first.
  const kept = range(20 * Math.ceil(steps / 20)).map(
    (step) => 1 - settings.rate * (1 - (step - (step % 20)) / steps),
  );
  expect(after(1) / after(0)).toBeCloseTo(
    kept.reduce((all, share) => all * share),
    4,
  );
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

test.each([false, true])("a word's score stands in its own place (right to left: %s)", (rightToLeft) => {
  const network = new Lstm(initialNetwork(mirrorCorpus(1, 100, 8), { size: 16 }, rightToLeft, 1));
  const targets = toSequences([
    [1010, 1011, 1012],
    [1010, 1013, 1012],
  ]);
  const [one, other] = network.scoreWords(Int32Array.of(10, 11), targets);
  // Only the word that is read before the middle one is scored alike.
  expect([...one].map((score, at) => score === other[at])).toEqual([!rightToLeft, false, rightToLeft, false]);
});

test.each([false, true])('pairs score together as they do alone (right to left: %s)', (rightToLeft) => {
  const network = new Lstm(initialNetwork(mirrorCorpus(1, 100, 8), { size: 16 }, rightToLeft, 1));
  const { source, target } = mirrorCorpus(2, 1500, 10);
  const scores = network.scorePairs(source, target);
  for (const pair of [0, 1, 2, 700, 1499]) {
    const alone = network.scoreWords(sequenceAt(source, pair), toSequences([sequenceAt(target, pair)]));
    expect(scores[pair]).toEqual(alone[0]);
  }
});

test('a stored network has each weight to within half a step, in under a quarter of the room', () => {
  const fields = initialNetwork(mirrorCorpus(1, 3000, 1500), { size: 32 }, false, 1);
  const stored = storeNetwork(fields);
  expect(stored.parameters.byteLength + stored.scales.byteLength).toBeLessThan(
    fields.parameters.byteLength / 4,
  );
  const { memory, weights } = new Lstm(stored);
  const { sourceWords, output, layers } = weights;
  const worst = (matrix, columns = range(matrix.columns)) =>
    Math.max(
      ...range(matrix.rows).flatMap((row) =>
        columns.map((at) =>
          Math.abs(
            memory.floats[matrix.row(row) + at] - fields.parameters[matrix.row(row) + at - memory.kept],
          ),
        ),
      ),
    );
  for (const words of [sourceWords, output.words]) {
    expect(worst(words.sliceRows(0, 512))).toBeLessThanOrEqual(0.2 / 254);
    expect(worst(words.sliceRows(512, words.rows))).toBeLessThanOrEqual(0.2 / 14);
  }
  // The column of the words' biases.
  expect(worst(output.words, [32])).toBe(0);
  for (const layer of Object.values(layers)) expect(worst(layer.weights)).toBeLessThan(0.0013);
});

test('training reads a large corpus through, whatever the budget of words', () => {
  const { target } = mirrorCorpus(1, 1000, 8);
  const pairsRead = (leastEpochs) =>
    new Set(planBatches(target, neuralSchema.parse({ maxWords: 500, leastEpochs }), new Random(1)).flat())
      .size;
  expect(pairsRead(0)).toBeLessThan(400);
  expect(pairsRead(1)).toBe(1000);
});
