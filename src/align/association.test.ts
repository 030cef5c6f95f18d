import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../base/lists.ts';
import { toSequences } from '../base/sequences.ts';
import { associate, Association, findOccurrences, joinAssociations, planWordRanges } from './association.ts';

const choose = (all, chosen) => range(chosen).reduce((ways, nth) => (ways * (all - nth)) / (nth + 1), 1);

function slowScore(pairs, source, target) {
  const withSource = pairs.filter((pair) => pair[0].includes(source));
  const withTarget = pairs.filter((pair) => pair[1].includes(target)).length;
  const both = withSource.filter((pair) => pair[1].includes(target)).length;
  if (both * pairs.length <= withSource.length * withTarget) return 0;
  const ways = choose(withSource.length, both) * choose(pairs.length - withSource.length, withTarget - both);
  return -Math.log(ways / choose(pairs.length, withTarget));
}

it('gives the hypergeometric score, wherever the words are cut into shards', () => {
  const sentence = fc.array(fc.integer({ min: 4, max: 9 }), { maxLength: 5 });
  fc.assert(
    fc.property(fc.array(fc.tuple(sentence, sentence), { maxLength: 30 }), fc.nat(10), (pairs, wanted) => {
      const [source, target] = [0, 1].map((side) => toSequences(pairs.map((pair) => pair[side])));
      const occurrences = findOccurrences(source, target);
      const [{ start, end }] = planWordRanges(occurrences);
      const cut = Math.min(wanted, end);
      const parts = [
        associate(occurrences, { start, end: cut }),
        associate(occurrences, { start: cut, end }),
      ];
      const association = new Association(joinAssociations(parts));
      const whole = pairs.filter((pair) => pair.every((side) => side.length > 0));
      for (const one of range(12)) {
        for (const other of range(12)) {
          expect(association.score(one, other)).toBeCloseTo(slowScore(whole, one, other), 4);
        }
      }
    }),
  );
});

it('plans ranges that cover every source word once', () => {
  const side = toSequences(range(3).map((pair) => range(1000).map((word) => 4 + pair + word)));
  const ranges = planWordRanges(findOccurrences(side, side));
  expect(ranges.length).toBeGreaterThan(1);
  expect(ranges.flatMap(({ start, end }) => range(end).slice(start))).toEqual(range(1006));
});
