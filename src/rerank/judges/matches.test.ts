import { expect, test } from 'vitest';
import { Lattice } from '../../lattice/lattice.ts';
import { Reranker } from '../reranker.ts';
import { rerankSchema } from '../settings.ts';

test('a candidate gains for what holds in the matches, by their likeness', () => {
  const arcs = [0, 1].map((from) => ({ from, to: from + 1, word: 5 + from, copy: 99, score: 0 }));
  const precedents = [
    { likeness: 0.8, words: [10, 11], links: [[0], null] },
    { likeness: 0.4, words: [10, 12], links: [[0], [1]] },
  ];
  const candidate = (...ids) => ({ words: ids.map((id, arc) => ({ id, links: [arc] })), path: [0, 1] });
  const reranker = new Reranker([], rerankSchema.parse({ features: ['matches'] }), () => []);
  const repaired = { ...candidate(10, 12), repairs: { likeness: 0.8, donor: candidate(13, 12) } };
  const list = [candidate(10, 11), repaired, candidate(12, 10)];
  const scored = reranker.judge(list, new Lattice(arcs, { precedents }), new Float64Array(0));

  // The votes are 16 to 1, and come to 0.8 squared.
  const [both, lesser] = [0.64, 0.64 / 17];
  const expected = [
    [both, both, 0.64, 0, 0],
    [both + lesser, both + 2 * lesser, 0.64 + 0.16, 1, 0.8],
    [both + lesser, 0, 0, 0, 0],
  ];
  expect(scored.map(({ values }) => [...values])).toEqual(
    expected.map((row) => row.map((value) => expect.closeTo(value, 9))),
  );
});
