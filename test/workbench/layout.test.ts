import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitCase, pickKey, runsOf, textOf } from '../../web/translate/runs.ts';
import { layLattice } from '../../web/why/lattice-layout.ts';

const phrase = (target, start, children = []) => ({
  target,
  targetRange: [start, start + target.length],
  sourceRange: [start, start + 1],
  children,
});
const red = phrase('red', 4);
const car = phrase('The red car', 0, [red]);
const stops = phrase('stops', 12);
const translation = { source: '', text: 'The red car stops.', phrases: [car, stops] };
const picking = (...picks) => new Map(picks.map(([one, text]) => [pickKey(translation, one), text]));

it('gives each stretch of a translation to the innermost rule that wrote it', () => {
  const runs = runsOf(translation, picking());
  expect(textOf(runs)).toBe(translation.text);
  expect(runs.flatMap(({ text, phrase }) => (phrase ? [[text, phrase]] : []))).toEqual([
    ['The', car],
    ['red', red],
    ['car', car],
    ['stops', stops],
  ]);
});

it('puts an alternative in the place of a rule and of all that fills its gaps', () => {
  expect(textOf(runsOf(translation, picking([red, 'crimson'])))).toBe('The crimson car stops.');
  expect(textOf(runsOf(translation, picking([red, 'crimson'], [car, 'It'])))).toBe('It stops.');
  expect([car, stops].map((one) => fitCase('it', translation, one))).toEqual(['It', 'it']);
});

it('lays out a lattice so that labels fit and no two arcs share a stretch of a lane', () => {
  const LAST = 8;
  const rival = fc.record({
    from: fc.nat(LAST - 1),
    length: fc.integer({ min: 1, max: 4 }),
    width: fc.integer({ min: 20, max: 90 }),
  });
  fc.assert(
    fc.property(fc.array(rival, { maxLength: 25 }), (rivals) => {
      const given = [
        ...Array.from({ length: LAST / 2 }, (_, at) => ({
          from: 2 * at,
          to: 2 * at + 2,
          width: 30,
          chosen: true,
        })),
        ...Array.from({ length: LAST }, (_, from) => ({ from, to: from + 1, width: 30 })),
        ...rivals.map(({ from, length, width }) => ({ from, to: Math.min(LAST, from + length), width })),
      ].map((arc) => ({ ...arc, score: 0 }));
      const { nodes, arcs } = layLattice(given, ({ width }) => width);
      const x = (node) => nodes.get(node).x;
      expect(arcs).toHaveLength(given.length);
      for (const arc of arcs) {
        expect(x(arc.to) - x(arc.from)).toBeGreaterThanOrEqual(arc.width);
        expect(arc.lane === 0).toBe(Boolean(arc.chosen));
        const met = arcs.filter(
          ({ lane, from, to }) => lane === arc.lane && x(from) < x(arc.to) && x(arc.from) < x(to),
        );
        expect(met).toEqual([arc]);
      }
    }),
  );
});
