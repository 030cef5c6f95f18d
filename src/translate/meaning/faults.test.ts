import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chargeBest, FAULTS } from './faults.ts';

const lists = fc
  .array(fc.record({ score: fc.integer({ min: -20, max: 0 }), faults: fc.nat(4) }), { minLength: 1 })
  .map((items) =>
    items
      .sort((a, b) => b.score - a.score)
      .map(({ score, faults }) => ({
        candidate: { faults },
        score: score / 10,
        values: new Float64Array(1),
      })),
  );
const faultsOf = ({ faults }) => faults;

it('gives what charging every candidate and sorting would', () => {
  const property = fc.property(lists, fc.integer({ min: 1, max: 12 }), (list, count) => {
    const all = list
      .map(({ candidate, score }) => score + FAULTS.weight * candidate.faults)
      .sort((a, b) => b - a);
    expect(chargeBest(list, count, Infinity, faultsOf).map(({ score }) => score)).toEqual(
      all.slice(0, count),
    );
  });
  fc.assert(property, { seed: 1 });
});

it('puts the same candidate first, however far past its depth the list goes', () => {
  const property = fc.property(lists, fc.integer({ min: 1, max: 4 }), (list, depth) => {
    const [best] = chargeBest(list.slice(0, depth), 1, depth, faultsOf);
    expect(chargeBest(list, list.length, depth, faultsOf)[0].candidate).toBe(best.candidate);
  });
  fc.assert(property, { seed: 1 });
});
