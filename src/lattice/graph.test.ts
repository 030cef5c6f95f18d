import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { range, sum } from '../base/lists.ts';
import {
  bestPath,
  labelsOf,
  normalizeScores,
  prune,
  removeEpsilons,
  splitGraph,
  tidy,
  toConfusionNetwork,
} from './graph.ts';

const arc = (from, to, label, score = 0) => ({ from, to, label, score });
const text = (path) => labelsOf(path).join(' ');
const scoreOf = (path) => sum(path.map(({ score }) => score));
const last = (graph) => graph.reduce((node, { to }) => Math.max(node, to), 0);

function paths(arcs, node = 0, finals = [last(arcs)]) {
  const onward = arcs
    .filter(({ from }) => from === node)
    .flatMap((first) => paths(arcs, first.to, finals).map((rest) => [first, ...rest]));
  return finals.includes(node) ? [[], ...onward] : onward;
}
const listing = (all) => all.map((path) => `${text(path)}: ${scoreOf(path)}`).sort();
const bestScore = (graph) => Math.max(...paths(graph).map(scoreOf));
const bestByText = (graph) =>
  new Map(
    paths(graph)
      .sort((a, b) => scoreOf(a) - scoreOf(b))
      .map((path) => [text(path), scoreOf(path)]),
  );

function expectTidy(graph) {
  const final = last(graph);
  expect(graph.every(({ from, to }, at) => from < to && from >= (graph[at - 1]?.from ?? 0))).toBe(true);
  expect([...new Set(graph.map(({ from }) => from))]).toEqual(range(final));
  expect(new Set(graph.map(({ to }) => to)).size).toBe(final);
}

/** Whole scores, so that sums are exact and ties are common. */
const label = fc.constantFrom('a', 'b', 'c', undefined, undefined);
const score = fc.integer({ min: -4, max: 1 });
const looseArcs = fc
  .array(fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 3 }), label, score), {
    minLength: 4,
    maxLength: 16,
    size: 'max',
  })
  .map((rows) => rows.map(([from, jump, label, score]) => arc(from, Math.min(6, from + jump), label, score)));
const graphs = looseArcs.filter((arcs) => paths(arcs, 0, [6]).length > 0).map((arcs) => tidy(arcs, 0, [6]));
const check = (...parts) =>
  fc.assert(
    fc.property(...parts.slice(0, -1), (...values) => void parts.at(-1)(...values)),
    { numRuns: 200 },
  );

describe('tidy', () => {
  it('keeps exactly the whole paths under any numbering', () => {
    const numbering = fc.uniqueArray(fc.integer(), { minLength: 7, maxLength: 7 });
    check(looseArcs, numbering, fc.subarray(range(7)), (arcs, names, finals) => {
      const renamed = arcs.map((old) => ({ ...old, from: names[old.from], to: names[old.to] }));
      const run = () =>
        tidy(
          renamed,
          names[0],
          finals.map((node) => names[node]),
        );
      const expected = listing(paths(arcs, 0, finals));
      if (expected.length === 0) return expect(run).toThrow('no path');
      expectTidy(run());
      expect(listing(paths(run()))).toEqual(expected);
    });
  });

  it('changes nothing the second time', () => {
    check(graphs, (graph) => expect(tidy(graph, 0, [last(graph)])).toEqual(graph));
  });

  it('refuses cycles', () => {
    expect(() => tidy([arc(0, 1, 'a'), arc(1, 0, 'b')], 0, [1])).toThrow('cycle');
    expect(() => tidy([arc(0, 1, 'a'), arc(1, 1, 'b')], 0, [1])).toThrow('cycle');
  });

  it('interleaves parallel branches', () => {
    const branch = (first) =>
      range(50).map((at) => arc(at ? first + at : 0, at < 49 ? first + at + 1 : 999, 'a'));
    const graph = tidy([...branch(100), ...branch(200)], 0, [999]);
    expect(Math.max(...graph.map(({ from, to }) => to - from))).toBe(2);
  });
});

describe('scores', () => {
  it('finds the best path', () => {
    check(graphs, (graph) => {
      expectTidy(bestPath(graph));
      expect(scoreOf(bestPath(graph))).toBe(bestScore(graph));
      expect(listing(paths(graph))).toContain(listing([bestPath(graph)])[0]);
    });
  });

  it('normalises paths to their posteriors', () => {
    check(graphs, (graph) => {
      const scores = paths(graph).map(scoreOf);
      const total = Math.log(sum(scores.map(Math.exp)));
      paths(normalizeScores(graph)).forEach((path, at) =>
        expect(scoreOf(path)).toBeCloseTo(scores[at] - total, 9),
      );
    });
  });
});

describe('removeEpsilons', () => {
  it('keeps the best score of each label sequence', () => {
    check(graphs, (graph) => {
      const result = removeEpsilons(graph);
      const expected = bestByText(graph);
      if (result.length === 0) return expect(expected.get('')).toBe(bestScore(graph));
      expect(scoreOf(bestPath(result))).toBe(bestScore(graph));
      expected.delete('');
      expectTidy(result);
      expect(labelsOf(result)).toHaveLength(result.length);
      expect(bestByText(result)).toEqual(expected);
    });
  });

  it('loses nothing where many words meet at a null node', () => {
    const fan = (hub, first) =>
      range(100).flatMap((at) => [
        arc(hub, first + at, undefined),
        arc(first + at, first + at + 100, `w${at}`, -at),
        arc(first + at + 100, hub + 1, undefined),
      ]);
    const graph = tidy([arc(-1, 0, undefined), ...fan(0, 1000), ...fan(1, 2000)], -1, [2]);
    expect(removeEpsilons(graph)).toHaveLength(200);
  });
});

describe('prune', () => {
  it('keeps exactly the arcs of the paths within the beam', () => {
    check(graphs, fc.nat(5), (unnamed, beam) => {
      const graph = unnamed.map((old, label) => ({ ...old, label }));
      const floor = bestScore(graph) - beam;
      const near = paths(graph).filter((path) => scoreOf(path) >= floor);
      expectTidy(prune(graph, beam));
      expect(new Set(labelsOf(prune(graph, beam)))).toEqual(new Set(near.flatMap(labelsOf)));
    });
  });

  it('bounds the density and keeps the best path', () => {
    check(graphs, fc.constantFrom(0, 1, 1.5, 2), (graph, density) => {
      const result = prune(graph, Infinity, density);
      expectTidy(result);
      expect(result.length).toBeLessThanOrEqual(Math.max(1, density) * bestPath(graph).length);
      expect(bestPath(result)).toEqual(bestPath(graph));
    });
  });
});

describe('toConfusionNetwork', () => {
  const mass = (arcs) => sum(arcs.map(({ score }) => Math.exp(score)));

  it('holds every path, and the expected count of every word', () => {
    check(graphs, (sharp) => {
      const graph = sharp.map((old) => ({ ...old, score: old.score / 4 }));
      const network = toConfusionNetwork(graph);
      expectTidy(network);
      expect(network.every(({ from, to }) => to === from + 1)).toBe(true);
      for (const node of range(last(network)))
        expect(mass(network.filter(({ from }) => from === node))).toBeCloseTo(1, 9);
      const held = new Set(paths(network).map(text));
      const all = paths(graph);
      expect(all.map(text).filter((words) => !held.has(words))).toEqual([]);
      const weights = all.map((path) => Math.exp(scoreOf(path)));
      for (const word of 'abc') {
        const counts = all.map((path, at) => weights[at] * path.filter(({ label }) => label === word).length);
        expect(mass(network.filter(({ label }) => label === word))).toBeCloseTo(
          sum(counts) / sum(weights),
          9,
        );
      }
    });
  });

  it('brings like words of separate paths together', () => {
    const chain = (words, first, probability) =>
      words.map((word, at) =>
        arc(
          at ? first + at : 0,
          at + 1 < words.length ? first + at + 1 : 99,
          word,
          at ? 0 : Math.log(probability),
        ),
      );
    const arcs = [
      ...chain([...'abc'], 10, 0.4),
      ...chain([...'xabd'], 20, 0.35),
      ...chain([...'bd'], 30, 0.25),
    ];
    const network = toConfusionNetwork(tidy(arcs, 0, [99]));
    expect(
      network.map(({ from, label = '-', score }) => `${from} ${label} ${Math.exp(score).toFixed(2)}`),
    ).toEqual(['0 - 0.65', '0 x 0.35', '1 a 0.75', '1 - 0.25', '2 b 1.00', '3 d 0.60', '3 c 0.40']);
  });
});

describe('splitGraph', () => {
  const joined = (pieces) =>
    pieces.reduce(
      (heads, piece) => heads.flatMap((head) => paths(piece).map((path) => [...head, ...path])),
      [[]],
    );

  it('keeps the best path in short pieces and invents no path', () => {
    check(graphs, fc.integer({ min: 1, max: 4 }), (graph, longest) => {
      const pieces = splitGraph(graph, longest);
      pieces.forEach(expectTidy);
      expect(pieces.every((piece) => bestPath(piece).length <= longest)).toBe(true);
      expect(listing([pieces.flatMap(bestPath)])).toEqual(listing([bestPath(graph)]));
      expect(listing(paths(graph))).toEqual(expect.arrayContaining(listing(joined(pieces))));
    });
  });

  it('loses nothing where all paths meet', () => {
    check(graphs, graphs, (head, tail) => {
      const shift = last(head);
      const graph = [...head, ...tail.map((old) => ({ ...old, from: old.from + shift, to: old.to + shift }))];
      const longest = Math.max(bestPath(head).length, bestPath(tail).length);
      expect(listing(joined(splitGraph(graph, longest)))).toEqual(listing(paths(graph)));
    });
  });
});

describe('extreme graphs', () => {
  it('leaves the empty lattice empty', () => {
    const results = [
      tidy([], 0, [0]),
      bestPath([]),
      removeEpsilons([]),
      prune([], 1),
      toConfusionNetwork([]),
      splitGraph([], 5),
    ];
    expect(results).toEqual(Array(6).fill([]));
  });

  it('crosses a long chain of epsilons', () => {
    const chain = range(50_000).map((at) => arc(at, at + 1, at === 25_000 ? 'a' : undefined, -1));
    expect(removeEpsilons(tidy(chain, 0, [50_000]))).toEqual([arc(0, 1, 'a', -50_000)]);
  });

  it('stays linear in size where every column can be skipped', () => {
    const skip = (at) => (at % 100 < 60 ? -0.1 : -3);
    const network = range(5000).flatMap((at) => [
      arc(at, at + 1, `w${at}`, -2),
      arc(at, at + 1, undefined, skip(at)),
    ]);
    const best = text(bestPath(network));
    const graph = removeEpsilons(network);
    expect(graph.length).toBeLessThan(5000 * 35);
    expect(text(bestPath(graph))).toBe(best);
    expect(text(bestPath(prune(graph, 5, 3)))).toBe(best);
    expect(text(splitGraph(graph, 100).flatMap(bestPath))).toBe(best);
    expect(toConfusionNetwork(graph).length).toBeLessThan(2 * graph.length);
  });
});
