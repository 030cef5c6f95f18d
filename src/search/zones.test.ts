import { describe, expect, it } from 'vitest';
import {
  forRandom,
  NO_PRUNING,
  pick,
  randomLattice,
  randomSystem,
} from '../../test/support/random-models.ts';
import { allDerivations, wordsOf } from '../../test/support/slow-search.ts';
import { range } from '../base/lists.ts';
import { Lattice } from '../lattice/lattice.ts';
import { searchProposer } from '../rerank/proposers/search.ts';
import { ZoneGuard } from './zones.ts';

/** Ids that no rule has. */
const FIRST_MARK = 1000;

/** A sentence with nested zones. The first and last arc of a marked zone are marks, which must be copied. */
function withZones(random, length) {
  const arcs = randomLattice(random, length).arcs.map((arc) => ({ ...arc }));
  const [zones, demands] = [[], []];
  const mark = (at) => {
    Object.assign(arcs[at], { word: 0, copy: FIRST_MARK + at, demand: demands.length });
    demands.push({ forms: [[FIRST_MARK + at]], exact: true });
  };
  const divide = (from, to) => {
    if (to - from < 2) return;
    const start = from + random.below(to - from - 1);
    const end = start + 2 + random.below(to - start - 1);
    const isMarked = random.below(2) === 1;
    zones.push({ start, end, leads: isMarked, trails: isMarked });
    if (isMarked) [start, end - 1].forEach(mark);
    divide(start + 1, end - 1);
    divide(end, to);
  };
  // Up to two walls, as at semicolons.
  const walls = [2 + random.below(length), 2 + random.below(2 * length)].filter((end) => end < length);
  const ends = [...new Set(walls)].sort((a, b) => a - b);
  for (const end of ends.toReversed())
    zones.push({ start: 0, end, leads: false, trails: true, isFirst: true });
  for (const end of ends) mark(end - 1);
  [0, ...ends].forEach((from, nth) => divide(from, nth < ends.length ? ends[nth] - 1 : length));
  zones.sort((a, b) => a.start - b.start || b.end - a.end);
  return new Lattice(arcs, { demands, zones });
}

/** `links` has the arcs of each word. Between two words from inside a zone stands none that is only from outside. */
function keeps({ start, end, leads, isFirst }, links) {
  const isIn = (arcs) => arcs.some((arc) => arc >= start && arc < end);
  const run = links.slice(isFirst ? 0 : links.findIndex(isIn), links.findLastIndex(isIn) + 1);
  const isWhole = run.every((arcs) => arcs.length === 0 || isIn(arcs));
  if (isFirst) return isWhole && run.at(-1).includes(end - 1);
  return isWhole && (!leads || (run[0].includes(start) && run.at(-1).includes(end - 1)));
}

describe.each(['phrase', 'chart'])('%s search', (type) => {
  it('keeps every zone in one piece, and always finds a translation', () => {
    forRandom(150, (random) => {
      const limits = type === 'phrase' ? { distortionLimit: pick(random, [0, 2, 4, null]) } : { maxSpan: 6 };
      const { decoder } = randomSystem(random, {
        type,
        ...limits,
        pops: pick(random, [1, 50]),
        beam: pick(random, [1, 20]),
      });
      const lattice = withZones(random, 2 + random.below(10));
      const candidates = searchProposer(decoder)(lattice, 30);
      expect(candidates[0].path).toEqual(range(lattice.finalNode));
      for (const { words } of candidates) {
        const links = words.map(({ links }) => links);
        expect(lattice.zones.filter((zone) => !keeps(zone, links))).toEqual([]);
      }
    });
  });
});

it('lets phrase search make every order of single words that keeps the zones', () => {
  forRandom(60, (random) => {
    const system = randomSystem(random, { type: 'phrase', distortionLimit: null, ...NO_PRUNING });
    const zoned = withZones(random, 2 + random.below(4));
    // Unknown words are copied one by one, so each order has an output of its own.
    const arcs = zoned.arcs.map((arc, at) => ({ ...arc, word: 0, copy: FIRST_MARK + at }));
    const expected = allDerivations(system, new Lattice(arcs)).filter(({ output }) =>
      zoned.zones.every((zone) =>
        keeps(
          zone,
          output.map(({ sources }) => sources),
        ),
      ),
    );
    const { decoder } = system;
    const found = decoder
      .decode(new Lattice(arcs, zoned), Infinity)
      .map((one) => `${wordsOf(decoder.derivations, one)}`);
    expect(found.sort()).toEqual(expected.map(({ words }) => `${words}`).sort());
  });
});

it('lets no phrase begin an inner zone that could not be finished before the rest of the outer one', () => {
  const zones = [
    { start: 0, end: 6, leads: false, trails: true },
    { start: 3, end: 6, leads: true, trails: false },
  ];
  const guard = new ZoneGuard();
  guard.load(zones, Int32Array.of(0, 6), 0, 2);
  expect([1, 3].map((start) => guard.furthestEnd(start))).toEqual([3, 3]);
  guard.load(zones, Int32Array.of(3, 6), 0, 2);
  expect(guard.furthestEnd(3)).toBeGreaterThanOrEqual(6);
});
