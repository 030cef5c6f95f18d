import { expect, it } from 'vitest';
import { range, sum } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { toSequences } from '../../base/sequences.ts';
import { expectCounts } from '../training/expectation.ts';
import { maximise } from '../training/maximisation.ts';
import { alignerSchema } from '../settings.ts';
import { indexShard } from '../shard.ts';
import { distort } from './distortion.ts';
import { expectShard, seedShard } from './shard-pass.ts';
import { estimateStructure, FERTILITIES } from './structure.ts';

it('learns fertility, word order and insertion', () => {
  // Source words 4 to 9 give two target words each, and the others one, in reverse order.
  const random = new Random(1);
  const sources = range(600).map(() =>
    random.shuffle(range(30).map((word) => word + 4)).slice(0, 2 + random.below(5)),
  );
  const targets = sources.map((words) =>
    words.flatMap((word) => (word < 10 ? [word + 100, word + 200] : [word + 100])).reverse(),
  );
  const shard = indexShard(toSequences(sources), toSequences(targets));
  const settings = alignerSchema.parse({});
  let model;
  for (const method of ['ibm1', 'ibm1', 'ibm1', 'hmm']) {
    model = maximise(expectCounts(shard, model, { method, agreement: false }), settings);
  }
  const seeded = seedShard(shard, model);
  const estimate = ({ forward, reverse }) => ({
    forward: estimateStructure([forward]),
    reverse: estimateStructure([reverse]),
  });
  const { forward, reverse } = estimate(expectShard(shard, seeded.seeds, model, estimate(seeded)));

  const row = ({ fertilities }, word) => fertilities.subarray(word * FERTILITIES, (word + 1) * FERTILITIES);
  expect(sum(row(forward, 4))).toBeCloseTo(1, 5);
  expect(row(forward, 4)[2]).toBeGreaterThan(0.5);
  expect(row(forward, 20)[1]).toBeGreaterThan(0.8);
  expect(row(reverse, 120)[1]).toBeGreaterThan(0.8);
  expect(row(reverse, 104)[0] + row(reverse, 204)[0]).toBeGreaterThan(0.6);
  expect(forward.insertion).toBeLessThan(0.02);

  // With no help from the lexicon, the first of four positions prefers the last of four words.
  const cells = new Float64Array(25).fill(1);
  distort(cells, 4, 4, forward.distortions);
  expect(cells[4 * 5 + 1]).toBeGreaterThan(5 * cells[1 * 5 + 1]);
});
