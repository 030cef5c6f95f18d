import { expect, test } from 'vitest';
import { SequenceList } from '../../base/sequences.ts';
import { Forest, NONE } from '../../forest/forest.ts';
import { Lattice } from '../../lattice/lattice.ts';
import { Reranker } from '../reranker.ts';
import { rerankSchema } from '../settings.ts';

const WORDS = ['nomuntu', 'kumuntu', 'umuntu', 'indoda'];

test('of equally likely words, one that is like the others is expected more', () => {
  const forest = new Forest(new SequenceList());
  const goal = forest.addNode();
  WORDS.forEach((_, id) => {
    forest.labels.add([id]);
    forest.addEdge(goal, NONE, NONE, id, NONE, 0);
  });
  const settings = rerankSchema.parse({ features: ['expected'] });
  const reranker = new Reranker([], settings, () => [], { forest, spell: (id) => WORDS[id] });
  const list = [[2], [3], [3, 3]].map((ids) => ({
    origin: 'rule',
    path: [],
    words: ids.map((id) => ({ id, links: [] })),
  }));
  const scored = reranker.judge(list, new Lattice([]), new Float64Array(0));
  const column = (name) => scored.map(({ values }) => values[reranker.featureNames.indexOf(name)]);
  expect(column('expected-words-sharp')).toEqual(Array(3).fill(expect.closeTo(1 / 4)));
  // Of the ten runs in " umuntu ", six are in three of the words, two in two, and two in itself alone.
  const runs = [6 * 3 + 2 * 2 + 2, 10, 10];
  expect(column('expected-letters-sharp')).toEqual(runs.map((count) => expect.closeTo(count / 4 / 8)));
});
