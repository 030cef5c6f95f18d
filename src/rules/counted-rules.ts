import { FloatList, groupByKey, IntList } from '../base/lists.ts';
import { SequenceList } from '../base/sequences.ts';
import * as record from './rule-counter.ts';
import { ORIENTATION_STRIDE } from './rule-table.ts';
import type { RuleSettings } from './settings.ts';
import { COUNT_CLASSES } from './smoothing.ts';
import type { TargetCounts } from './target-counts.ts';

/** The rules of one part that survive pruning, with counts taken before it. */
export interface CountedRules {
  // By source side; its rules are `ruleStarts[n]` up to `ruleStarts[n + 1]`.
  sourceStarts: Int32Array;
  sourceSymbols: Int32Array;
  sourceCounts: Float32Array;
  sourcePartners: Int32Array;
  ruleStarts: Int32Array;
  // By rule.
  targetStarts: Int32Array;
  targetSymbols: Int32Array;
  /** The target side's place in the part's `TargetCounts`. */
  targetIds: Int32Array;
  linkStarts: Int32Array;
  links: Int32Array;
  counts: Float32Array;
  occurrences: Int32Array;
  /** Logs of the mean over the rule's instances. */
  inverseLexical: Float32Array;
  directLexical: Float32Array;
  orientationCounts: Float32Array;
}

export function countTargets({ rules, targets, totals, facts }: record.RuleCounter): TargetCounts {
  const counts = new Float32Array(targets.size);
  const partners = new Int32Array(targets.size);
  const countOfCounts = new Float64Array(COUNT_CLASSES + 1);
  for (let rule = 0; rule < rules.size; rule++) {
    counts[rules.seconds[rule]] += totals[rule * record.TOTALS_STRIDE + record.COUNT];
    partners[rules.seconds[rule]]++;
    countOfCounts[Math.min(COUNT_CLASSES, facts[rule * record.FACTS_STRIDE + record.OCCURRENCES])]++;
  }
  const { firsts, seconds } = targets.fields();
  return { hashHighs: firsts, hashLows: seconds, counts, partners, countOfCounts };
}

export function pruneRules(counter: record.RuleCounter, settings: RuleSettings): CountedRules {
  const { rules, totals, facts, pair } = counter;
  const total = (rule: number, field: number): number => totals[rule * record.TOTALS_STRIDE + field];
  const fact = (rule: number, field: number): number => facts[rule * record.FACTS_STRIDE + field];
  // The root keeps the count in charge, since lexical weights span a far wider range.
  const merit = (rule: number): number =>
    total(rule, record.COUNT) * (total(rule, record.DIRECT_LEXICAL) / total(rule, record.COUNT)) ** 0.25;

  const bySource = groupByKey(rules.fields().firsts, counter.sources.size);
  const kept = new SequenceList();
  const sourceCounts = new FloatList();
  const sourcePartners = new IntList();
  for (let source = 0; source < counter.sources.size; source++) {
    const start = bySource.starts[source];
    const end = bySource.starts[source + 1];
    let count = 0;
    for (let at = start; at < end; at++) count += total(bySource.order[at], record.COUNT);
    if (end - start > settings.keep)
      bySource.order.subarray(start, end).sort((a, b) => merit(b) - merit(a) || a - b);
    kept.add(bySource.order, start, Math.min(end, start + settings.keep));
    sourceCounts.push(count);
    sourcePartners.push(end - start);
  }

  const { items: order, starts: ruleStarts } = kept.view();
  const sources = new SequenceList();
  const targets = new SequenceList();
  const links = new SequenceList();
  const orientationCounts = new Float32Array(
    counter.countsOrientations ? order.length * ORIENTATION_STRIDE : 0,
  );
  order.forEach((rule, at) => {
    pair.load(fact(rule, record.EXAMPLE_SENTENCE), fact(rule, record.EXAMPLE_ALIGNMENT));
    const whole = fact(rule, record.EXAMPLE_WHOLE);
    const first = fact(rule, record.EXAMPLE_FIRST);
    const second = fact(rule, record.EXAMPLE_SECOND);
    if (at === ruleStarts[sources.size]) {
      pair.appendSource(whole, first, second, sources.items);
      sources.close();
    }
    pair.appendTarget(whole, first, second, targets.items);
    targets.close();
    pair.appendLinks(whole, first, second, links.items);
    links.close();
    for (let kind = 0; counter.countsOrientations && kind < ORIENTATION_STRIDE; kind++) {
      orientationCounts[at * ORIENTATION_STRIDE + kind] =
        counter.orientations[rule * ORIENTATION_STRIDE + kind];
    }
  });
  const column = (value: (rule: number) => number): Float32Array =>
    new Float32Array(order.length).map((_, at) => value(order[at]));
  const logMean = (field: number): Float32Array =>
    column((rule) => Math.log(total(rule, field) / total(rule, record.COUNT)));
  return {
    sourceStarts: sources.starts.view(),
    sourceSymbols: sources.items.view(),
    sourceCounts: new Float32Array(sourceCounts.view()),
    sourcePartners: sourcePartners.view(),
    ruleStarts,
    targetStarts: targets.starts.view(),
    targetSymbols: targets.items.view(),
    targetIds: order.map((rule) => rules.seconds[rule]),
    linkStarts: links.starts.view(),
    links: links.items.view(),
    counts: column((rule) => total(rule, record.COUNT)),
    occurrences: order.map((rule) => fact(rule, record.OCCURRENCES)),
    inverseLexical: logMean(record.INVERSE_LEXICAL),
    directLexical: logMean(record.DIRECT_LEXICAL),
    orientationCounts,
  };
}
