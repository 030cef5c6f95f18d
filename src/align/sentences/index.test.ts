import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { projectRoot } from '../../../test/support/files.ts';
import { Random } from '../../base/random.ts';
import { alignSentences } from './index.ts';

const SAMPLE = new Random(1).shuffle(
  readFileSync(join(projectRoot, 'sample/train.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t')),
);
/** Sentences of a document's usual length. */
const PAIRS = Array.from({ length: 600 }, (_, at) =>
  [0, 1].map(
    (side) =>
      SAMPLE.slice(3 * at, 3 * at + 1 + new Random(at).below(3))
        .map((pair) => pair[side].replace(/\W+$/, ''))
        .join(', ') + '.',
  ),
);

/** Each group is the texts of each side. */
function f1(groups) {
  const sides = [0, 1].map((side) => groups.flatMap((group) => group[side]));
  const [{ groups: found }] = alignSentences([sides.map((texts) => texts.map((text) => ({ text })))]);
  const gold = new Set(
    groups.filter((group) => group.every(({ length }) => length)).map((group) => JSON.stringify(group)),
  );
  const right = found.filter(({ sourceStart, sourceEnd, targetStart, targetEnd }) =>
    gold.has(
      JSON.stringify([sides[0].slice(sourceStart, sourceEnd), sides[1].slice(targetStart, targetEnd)]),
    ),
  );
  return (2 * right.length) / (found.length + gold.size);
}

function damaged(pairs) {
  const random = new Random(2);
  const groups = [];
  for (let at = 0; at + 1 < pairs.length; at++) {
    const [chance, side] = [random.next(), random.below(2)];
    const own = chance < 0.1 ? [pairs[at], pairs[++at]] : [pairs[at]];
    const group = [0, 1].map((nth) => own.map((pair) => pair[nth]));
    groups.push(group.with(side, chance > 0.95 ? [] : [group[side].join(' ')]));
  }
  return groups;
}

const without = (groups, side, start, end) =>
  groups.map((group, at) => (at >= start && at < end ? group.with(side, []) : group));

/** Each word becomes one or two Han characters, with no spaces. */
function unspaced(text) {
  const character = (word, seed) =>
    String.fromCodePoint(0x4e00 + new Random(seed, ...Buffer.from(word)).below(3000));
  return (
    text
      .toLowerCase()
      .match(/\p{L}+/gu)
      .map((word) => character(word, 1) + (word.length > 4 ? character(word, 2) : ''))
      .join('') + '。'
  );
}

describe('the sentence aligner', () => {
  it('copes with joins and omissions', () => {
    expect(f1(damaged(PAIRS.slice(0, 300)))).toBeGreaterThan(0.95);
  });

  it('copes with long passages that either side lacks', () => {
    expect(f1(without(without(damaged(PAIRS), 0, 0, 150), 1, 380, 600))).toBeGreaterThan(0.95);
  });

  it('finds a translation of only the first part', () => {
    expect(f1(without(damaged(PAIRS), 1, 100, 600))).toBeGreaterThan(0.9);
  });

  it('learns the words of an unspaced script that shares none with the source', () => {
    expect(
      f1(damaged(PAIRS.slice(0, 300).map(([source, target]) => [source, unspaced(target)]))),
    ).toBeGreaterThan(0.95);
  });

  it('pairs nothing of unrelated texts', () => {
    const sides = [0, 1].map((side) =>
      PAIRS.slice(200 * side, 200 * side + 200).map((pair) => ({ text: pair[side] })),
    );
    expect(alignSentences([sides])[0].groups).toEqual([]);
  });

  it('gives groups in order, and no sentence twice, for any texts', () => {
    const side = fc.array(
      fc.record({ text: fc.oneof(fc.string({ unit: 'binary' }), fc.lorem()), endsBlock: fc.boolean() }),
    );
    const property = fc.property(fc.array(fc.tuple(side, side), { maxLength: 3 }), (all) => {
      for (const [nth, { groups, unmatched }] of alignSentences(all).entries()) {
        let [row, column] = [0, 0];
        for (const { sourceStart, sourceEnd, targetStart, targetEnd, probability } of groups) {
          expect(sourceStart >= row && targetStart >= column).toBe(true);
          expect(unmatched[0].filter((at) => at >= sourceStart && at < sourceEnd)).toEqual([]);
          expect(probability > 0.5 && probability < 1.000001).toBe(true);
          [row, column] = [sourceEnd, targetEnd];
        }
        expect(row <= all[nth][0].length && column <= all[nth][1].length).toBe(true);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
