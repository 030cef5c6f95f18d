import { describe, expect, it } from 'vitest';
import {
  forRandom,
  NO_PRUNING,
  pick,
  randomLattice,
  randomSystem,
} from '../../test/support/random-models.ts';
import { allDerivations, areClose, bestByOutput, dot, wordsOf } from '../../test/support/slow-search.ts';
import { range } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { Lattice } from '../lattice/lattice.ts';

const LIMITS = {
  phrase: (random) => ({
    type: 'phrase',
    distortionLimit: pick(random, [0, 2, 3, 4, null]),
    maxVacancies: pick(random, [0, 1, 2, null, null]),
    maxVacancyDistance: pick(random, [1, 2, 3, null]),
  }),
  chart: (random) => ({ type: 'chart', maxSpan: 1 + random.below(5) }),
};

function listOf({ decoder }, lattice, count) {
  return decoder.decode(lattice, count).map((derivation) => {
    const values = new Float64Array(decoder.weights.length);
    decoder.addValues(derivation, values);
    const score = decoder.derivations.score.items[derivation];
    return { key: `${wordsOf(decoder.derivations, derivation)}`, score, values };
  });
}

function expectBruteForce(system, lattice) {
  const expected = bestByOutput(allDerivations(system, lattice));
  const list = listOf(system, lattice, Infinity);
  expect(list.map(({ key }) => key).sort()).toEqual([...expected.keys()].sort());
  const scores = [...expected.values()].map(([{ score }]) => score);
  const isWrong = ({ key, score, values }, rank) =>
    !areClose([score, score], [scores[rank], dot(system.decoder.weights, values)]) ||
    !expected.get(key).some((derivation) => areClose(values, derivation.values));
  expect(list.find(isWrong)).toBeUndefined();
}

describe.each(['phrase', 'chart'])('%s search', (type) => {
  const unpruned = (random, orders) =>
    randomSystem(random, { ...LIMITS[type](random), ...NO_PRUNING }, orders);
  const pruned = (random) =>
    randomSystem(random, {
      ...LIMITS[type](random),
      pops: pick(random, [1, 2, 20]),
      beam: pick(random, [1, 3]),
      threshold: pick(random, [1e-6, 1]),
      options: pick(random, [1, 2]),
    });

  it.each([[[]], [[1]], [[2]], [[3]], [[4]], [[4, 2]]])(
    'equals brute force on text, with LM orders %j',
    (orders) => {
      forRandom(25, (random) => {
        const system = unpruned(random, orders);
        for (const length of [4 + random.below(2), 2])
          expectBruteForce(system, randomLattice(random, length));
      });
    },
  );

  it('equals brute force on lattices', () => {
    forRandom(120, (random) =>
      expectBruteForce(unpruned(random), randomLattice(random, 2 + random.below(4), 1 + random.below(2))),
    );
  });

  it('gives the empty lattice the empty translation', () => {
    forRandom(10, (random) => expectBruteForce(pruned(random), new Lattice([])));
  });

  it('finds only real derivations when it prunes', () => {
    forRandom(40, (random) => {
      const [system, lattice] = [pruned(random), randomLattice(random, 4, random.below(3))];
      const all = allDerivations(system, lattice);
      for (const { key, values } of listOf(system, lattice, 5))
        expect(all.some((other) => `${other.words}` === key && areClose(values, other.values))).toBe(true);
    });
  });

  it('translates every input under tight pruning, whatever it decoded before', () => {
    forRandom(80, (random) => {
      const system = pruned(random);
      const lattices = range(3).map(() =>
        randomLattice(random, random.below(30), random.below(15), pick(random, [2, 5, 20])),
      );
      const lists = lattices.map((lattice) => listOf(system, lattice, 3));
      for (const { score, values } of lists.flat())
        expect(score).toBeCloseTo(dot(system.decoder.weights, values), 6);
      expect(lists.every(([{ score }]) => Number.isFinite(score))).toBe(true);
      expect(listOf(system, lattices[0], 3)).toEqual(lists[0]);
    });
  });

  it('lists the translations of a 1,000-node lattice', () => {
    const random = new Random(1);
    const system = randomSystem(random, { type, pops: 10, beam: 3 });
    const list = listOf(system, randomLattice(random, 1000, 100, 2), 5);
    expect(new Set(list.map(({ key }) => key)).size).toBe(5);
    for (const { score, values } of list) expect(score).toBeCloseTo(dot(system.decoder.weights, values), 5);
  });
});
