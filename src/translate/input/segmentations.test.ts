import { expect, test } from 'vitest';
import { chain } from '../../lattice/graph.ts';
import { bestCombinations } from '../candidates/combine.ts';
import { JOINS, segmentGraph } from './segmentations.ts';

/** Cuts each word at the given places, if it is long enough. */
const cutter = (...cuts) => ({
  split(word) {
    const bounds = [0, ...cuts.filter((cut) => cut < word.length), word.length];
    return bounds.slice(1).map((end, at) => ({ text: word.slice(bounds[at], end), start: bounds[at], end }));
  },
});

function paths(graph, node = 0) {
  const arcs = graph.filter(({ from }) => from === node);
  if (arcs.length === 0) return [{ words: [], score: 0 }];
  return arcs.flatMap((arc) =>
    paths(graph, arc.to).map(({ words, score }) => ({
      words: [arc.label.text, ...words],
      score: score + arc.score,
    })),
  );
}

function readings(join) {
  const words = chain([
    { text: 'abcde', start: 0, end: 5 },
    { text: 'f', start: 6, end: 7 },
  ]);
  const graph = segmentGraph(words, [cutter(1, 4), cutter(4)], JOINS[join], () => undefined);
  return Object.fromEntries(
    paths(graph).map(({ words, score }) => [words.join(' '), Number(Math.exp(score).toFixed(6))]),
  );
}

test("a lattice has just the segmenters' own readings", () => {
  expect(readings('lattice')).toEqual({ 'a bcd e f': 0.5, 'abcd e f': 0.5 });
});

test('a confusion network also mixes them', () => {
  expect(readings('confusion-network')).toEqual({
    'a bcd e f': 0.25,
    'abcd e f': 0.25,
    'a abcd e f': 0.25,
    'bcd e f': 0.25,
  });
});

test('the best combinations of alternatives are those that trying all finds', () => {
  const pieces = [[0, -1.1, -4.3], [-2], [0, -0.7, -0.93, -3], [1, -1.57]].map((scores) =>
    scores.map((score) => ({ score })),
  );
  const all = pieces.reduce(
    (totals, piece) => totals.flatMap((total) => piece.map(({ score }) => total + score)),
    [0],
  );
  const found = bestCombinations(pieces, 100).map((combination) =>
    combination.reduce((total, { score }) => total + score, 0),
  );
  expect(found).toEqual(all.sort((a, b) => b - a));
});
