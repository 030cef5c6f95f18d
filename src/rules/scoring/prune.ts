import { hashRange } from '../../base/hash.ts';
import { FloatList, groupByKey, IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { SequenceList, type Sequences } from '../../base/sequences.ts';
import type { CountedRules } from './counted-rules.ts';
import * as record from '../extraction/rule-counter.ts';
import { GAP } from '../rule-table.ts';
import type { RuleSettings } from '../settings.ts';

const { COUNT, DIRECT_LEXICAL, FACTS_STRIDE, INVERSE_LEXICAL, OCCURRENCES, SPELLING, TOTALS_STRIDE } = record;
const { linkCountOf, sourceLengthOf, targetLengthOf } = record;

/** The rules of each source side. */
function groupBySource({ size, facts, spellings: { items } }: record.RuleCounter): Sequences {
  const sources = new PairIndex(size + 1);
  const ids = new Int32Array(size);
  for (let rule = 0; rule < size; rule++) {
    const start = facts[rule * FACTS_STRIDE + SPELLING] + 1;
    const end = start + sourceLengthOf(items[start - 1]);
    ids[rule] = sources.add(hashRange(items, start, end, 1), hashRange(items, start, end, 2));
  }
  const { order, starts } = groupByKey(ids, sources.size);
  return { items: order, starts };
}

/** Puts each source side's best rules first, and returns how many of them it keeps. */
function keepBest(
  counter: record.RuleCounter,
  { items: order, starts }: Sequences,
  settings: RuleSettings,
): Int32Array {
  const { totals, facts, spellings } = counter;
  const minCount = settings.type === 'hierarchical' ? settings.minCount : 0;
  const merits = new Float64Array(counter.size);
  const hasGap = (rule: number): boolean => {
    const start = facts[rule * FACTS_STRIDE + SPELLING];
    for (let at = sourceLengthOf(spellings.items[start]); at > 0; at--)
      if (spellings.items[start + at] === GAP) return true;
    return false;
  };
  return starts.subarray(1).map((end, source) => {
    const start = starts[source];
    const least = minCount > 0 && hasGap(order[start]) ? minCount : 0;
    let kept = 0;
    for (let at = start; at < end; at++) {
      const rule = order[at];
      if (totals[rule * TOTALS_STRIDE + COUNT] < least) continue;
      order[at] = order[start + kept];
      order[start + kept++] = rule;
    }
    if (kept <= settings.keep) return kept;
    const rivals = order.subarray(start, start + kept);
    for (const rule of rivals) {
      const count = totals[rule * TOTALS_STRIDE + COUNT];
      // The root keeps the count in charge, since lexical weights span a far wider range.
      merits[rule] = count * (totals[rule * TOTALS_STRIDE + DIRECT_LEXICAL] / count) ** 0.25;
    }
    rivals.sort((a, b) => merits[b] - merits[a] || a - b);
    return settings.keep;
  });
}

/** Cuts the rules down to `quota`, by count and then by shortness. A single word keeps its rules. */
function keepCommonest(
  counter: record.RuleCounter,
  { items: order, starts }: Sequences,
  kept: Int32Array,
  quota: number,
): void {
  const total = kept.reduce((sum, count) => sum + count, 0);
  if (total <= quota) return;
  const worth = (rule: number): number => {
    const lengths = counter.spellings.items[counter.facts[rule * FACTS_STRIDE + SPELLING]];
    if (sourceLengthOf(lengths) === 1) return Infinity;
    return (
      counter.totals[rule * TOTALS_STRIDE + COUNT] *
      (1 - 1e-3 * sourceLengthOf(lengths) - 1e-5 * targetLengthOf(lengths))
    );
  };
  const worths = new FloatList();
  kept.forEach((count, source) => {
    for (let at = starts[source]; at < starts[source] + count; at++) worths.push(worth(order[at]));
  });
  const floor = Math.min(worths.view().sort()[total - Math.floor(quota) - 1], Number.MAX_VALUE);
  kept.forEach((count, source) => {
    kept[source] = 0;
    for (let at = starts[source]; at < starts[source] + count; at++) {
      const rule = order[at];
      if (worth(rule) <= floor) continue;
      order[at] = order[starts[source] + kept[source]];
      order[starts[source] + kept[source]++] = rule;
    }
  });
}

/** Spells out what survives of one of `parts` parts. `targetIds` are by rule of the counter. */
export function pruneRules(
  counter: record.RuleCounter,
  targetIds: Int32Array,
  settings: RuleSettings,
  parts: number,
): CountedRules {
  const { totals, facts, orientations, orientationStride } = counter;
  const spellings = counter.spellings.items;
  const groups = groupBySource(counter);
  const kept = keepBest(counter, groups, settings);
  keepCommonest(counter, groups, kept, settings.maxRules / parts);

  const [chosen, sources, targets, links] = [0, 1, 2, 3].map(() => new SequenceList());
  const sourceCounts = new FloatList();
  const sourcePartners = new IntList();
  for (let source = 0; source < kept.length; source++) {
    if (kept[source] === 0) continue;
    const [first, end] = [groups.starts[source], groups.starts[source + 1]];
    let count = 0;
    for (let at = first; at < end; at++) count += totals[groups.items[at] * TOTALS_STRIDE + COUNT];
    sourceCounts.push(count);
    sourcePartners.push(end - first);
    chosen.add(groups.items, first, first + kept[source]);
    for (let at = first; at < first + kept[source]; at++) {
      const start = facts[groups.items[at] * FACTS_STRIDE + SPELLING];
      const targetStart = start + 1 + sourceLengthOf(spellings[start]);
      const linkStart = targetStart + targetLengthOf(spellings[start]);
      if (at === first) sources.add(spellings, start + 1, targetStart);
      targets.add(spellings, targetStart, linkStart);
      links.add(spellings, linkStart, linkStart + linkCountOf(spellings[start]));
    }
  }

  const { items: order, starts: ruleStarts } = chosen.view();
  const [counts, inverseLexical, directLexical] = [0, 1, 2].map(() => new Float32Array(order.length));
  const orientationCounts = new Float32Array(order.length * orientationStride);
  for (let at = 0; at < order.length; at++) {
    const total = order[at] * TOTALS_STRIDE;
    counts[at] = totals[total + COUNT];
    inverseLexical[at] = Math.log(totals[total + INVERSE_LEXICAL] / totals[total + COUNT]);
    directLexical[at] = Math.log(totals[total + DIRECT_LEXICAL] / totals[total + COUNT]);
    for (let kind = 0; kind < orientationStride; kind++)
      orientationCounts[at * orientationStride + kind] = orientations[order[at] * orientationStride + kind];
  }
  return {
    sourceStarts: sources.starts.view(),
    sourceSymbols: sources.items.view(),
    sourceCounts: new Float32Array(sourceCounts.view()),
    sourcePartners: sourcePartners.view(),
    ruleStarts,
    targetStarts: targets.starts.view(),
    targetSymbols: targets.items.view(),
    targetIds: order.map((rule) => targetIds[rule]),
    linkStarts: links.starts.view(),
    links: links.items.view(),
    counts,
    occurrences: order.map((rule) => facts[rule * FACTS_STRIDE + OCCURRENCES]),
    inverseLexical,
    directLexical,
    orientationCounts,
  };
}
