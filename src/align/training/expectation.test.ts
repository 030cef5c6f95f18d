import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../base/lists.ts';
import { toSequences } from '../../base/sequences.ts';
import { EMPTY, FIRST_WORD } from '../../text/vocabulary.ts';
import { addCounts } from './counts.ts';
import { expectCounts } from './expectation.ts';
import { Lexicon } from '../lexicon.ts';
import { maximise } from './maximisation.ts';
import { alignerSchema } from '../settings.ts';
import { indexShard, planShards } from '../shard.ts';

const sentence = fc.array(fc.integer({ min: FIRST_WORD, max: FIRST_WORD + 14 }), { maxLength: 5 });
const corpora = fc.array(fc.tuple(sentence, sentence), { minLength: 1, maxLength: 8 });
const sidesOf = (pairs) => [0, 1].map((side) => toSequences(pairs.map((pair) => pair[side])));

function countByShards(pairs, model, agreement) {
  return planShards(...sidesOf(pairs))
    .map(({ start, end }) => indexShard(...sidesOf(pairs.slice(start, end))))
    .map((shard) => expectCounts(shard, model, { method: 'ibm1', agreement }))
    .reduce(addCounts);
}

function listCounts({ sources, starts, targets, links }) {
  const listed = {};
  sources.forEach((source, row) => {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      listed[`forward ${source} ${targets[entry]}`] = links[2 * entry];
      listed[`reverse ${source} ${targets[entry]}`] = links[2 * entry + 1];
    }
  });
  return listed;
}

function countPlainly(pairs, lexicon, agreement) {
  const counts = {};
  const add = (key, count) => (counts[key] = (counts[key] ?? 0) + count);
  for (const [sources, targets] of pairs.filter((pair) => pair.every((side) => side.length > 0))) {
    const forward = (source, target) =>
      lexicon.forward(source, target) /
      sum([EMPTY, ...sources].map((other) => lexicon.forward(other, target)));
    const reverse = (source, target) =>
      lexicon.reverse(source, target) /
      sum([EMPTY, ...targets].map((other) => lexicon.reverse(source, other)));
    for (const target of targets) add(`forward ${EMPTY} ${target}`, forward(EMPTY, target));
    for (const source of sources) {
      add(`reverse ${source} ${EMPTY}`, reverse(source, EMPTY));
      for (const target of targets) {
        add(
          `forward ${source} ${target}`,
          forward(source, target) * (agreement ? reverse(source, target) : 1),
        );
        add(
          `reverse ${source} ${target}`,
          reverse(source, target) * (agreement ? forward(source, target) : 1),
        );
      }
    }
  }
  return counts;
}

test("shards' counts add up to IBM Model 1's, also for words that the model has not seen", () => {
  fc.assert(
    fc.property(corpora, corpora, fc.boolean(), (seen, pairs, agreement) => {
      const model = maximise(countByShards(seen, undefined, agreement), alignerSchema.parse({}));
      const found = listCounts(countByShards(pairs, model, agreement));
      const expected = countPlainly(pairs, new Lexicon(model), agreement);
      for (const key of Object.keys({ ...found, ...expected })) {
        expect(found[key] ?? 0, key).toBeCloseTo(expected[key] ?? 0, 3);
      }
    }),
  );
});

test("a word's translations sum to one in both directions", () => {
  fc.assert(
    fc.property(corpora, (corpus) => {
      const pairs = corpus.filter((pair) => pair.every((side) => side.length > 0));
      fc.pre(pairs.length > 0);
      const lexicon = new Lexicon(maximise(countByShards(pairs, undefined, true), alignerSchema.parse({})));
      const [sources, targets] = sidesOf(pairs).map(({ items }) => [...new Set(items)]);
      for (const source of [EMPTY, ...sources, 1000]) {
        expect(sum(targets.map((target) => lexicon.forward(source, target)))).toBeCloseTo(1, 5);
      }
      for (const target of [EMPTY, ...targets, 1000]) {
        expect(sum(sources.map((source) => lexicon.reverse(source, target)))).toBeCloseTo(1, 5);
      }
    }),
  );
});

test('shards are even in number, cover the corpus, and hold nearly equal work', () => {
  const lengths = [...Array(600).fill(99), ...Array(30_000).fill(9)];
  const side = toSequences(lengths.map((length) => new Int32Array(length)));
  const ranges = planShards(side, side);
  expect(ranges.length).toBeGreaterThan(2);
  expect(ranges.length % 2).toBe(0);
  expect([...ranges.map(({ start }) => start), lengths.length]).toEqual([0, ...ranges.map(({ end }) => end)]);
  const cells = ranges.map(({ start, end }) =>
    sum(lengths.slice(start, end).map((length) => (length + 1) ** 2)),
  );
  expect(Math.max(...cells) / Math.min(...cells)).toBeLessThan(1.03);
});
