import type { AlignerFields } from '../../../align/aligner.ts';
import { BUCKETS, FIRST, LAST, STAY } from '../../../align/hmm/jumps.ts';
import { linkSource, linkTarget } from '../../../align/links.ts';
import { maximise } from '../../../align/training/maximisation.ts';
import { alignerSchema } from '../../../align/settings.ts';
import { groupByKey, IntList, range } from '../../../base/lists.ts';
import { PairIndex } from '../../../base/pair-index.ts';
import type { RuleTableFields } from '../../../rules/rule-table.ts';
import type { Words } from '../rule.ts';
import { rulesOf } from '../table-rules.ts';

/** Rules say little of word order, so links are merely taken to favour the diagonal. */
const DIAGONAL = [STAY + 1, FIRST, LAST];
const DIAGONAL_COUNT = 4;

/** Corrections need an aligner, and a Moses system has none. This one counts the links inside its rules. */
export function alignerOf(tables: RuleTableFields[], words: Words): AlignerFields {
  const pairs = new PairIndex();
  const counts = new IntList();
  for (const table of tables) {
    for (const { source, target, links } of rulesOf(table)) {
      for (const one of links) {
        const pair = pairs.add(source[linkSource(one)], target[linkTarget(one)]);
        if (pair === counts.length) counts.push(0);
        counts.items[pair]++;
      }
    }
  }
  const { firsts: sources, seconds: targets } = pairs.fields();
  const byTarget = groupByKey(targets, words.target.size).order;
  const { starts, order } = groupByKey(
    byTarget.map((pair) => sources[pair]),
    words.source.size,
  );
  const sorted = order.map((at) => byTarget[at]);
  const jumps = Float64Array.from(range(BUCKETS), (bucket) =>
    DIAGONAL.includes(bucket) ? DIAGONAL_COUNT : 0,
  );
  return maximise(
    {
      sources: Int32Array.from(range(words.source.size)),
      starts,
      targets: sorted.map((pair) => targets[pair]),
      links: new Float32Array(2 * sorted.length).map((_, at) => counts.items[sorted[at >> 1]]),
      forwardJumps: jumps,
      reverseJumps: jumps,
    },
    alignerSchema.parse({}),
  );
}
