import { expect, it } from 'vitest';
import { randomCorpus } from '../../../test/support/random-corpus.ts';
import { slowOperations } from '../../../test/support/slow-operations.ts';
import { Random } from '../../base/random.ts';
import { sequenceAt } from '../../base/sequences.ts';
import { OperationReader } from './operations.ts';

it('is defined as units in the order of the target, with jumps between', () => {
  const source = ['er', 'hat', 'ja', 'Brot', 'gegessen'];
  const links = [
    [0, 0],
    [1, 1],
    [4, 2],
    [4, 3],
    [3, 5],
  ];
  expect(slowOperations(source, ['he', 'has', 'eaten', 'up', 'the', 'bread'], links)).toEqual([
    'er|he',
    'hat|has',
    'ja|',
    '>',
    'gegessen|eaten,up',
    '|the',
    '<',
    'Brot|bread',
  ]);
});

it('gives two operations the same key just where the definition has them the same', () => {
  const random = new Random(1);
  const { pairs, source, target, alignments } = randomCorpus(random, 500);
  const keys = [];
  const reader = new OperationReader((...key) => keys.push(`${key}`));
  const spelt = pairs.flatMap((pair, at) => {
    const links = Int32Array.from(random.shuffle([...sequenceAt(alignments[0], at)]));
    reader.read(sequenceAt(source, at), sequenceAt(target, at), links);
    return slowOperations(pair.source, pair.target, pair.alignments[0]);
  });
  expect(keys.map((key) => keys.indexOf(key))).toEqual(spelt.map((one) => spelt.indexOf(one)));
});
