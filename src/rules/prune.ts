import { FloatList, groupByKey, IntList } from '../base/lists.ts';
import { SequenceList } from '../base/sequences.ts';
import type { CountedRules } from './counted-rules.ts';
import * as record from './rule-counter.ts';
import { ORIENTATION_STRIDE } from './rule-table.ts';
import { needsLengths } from './scores.ts';
import type { RuleSettings } from './settings.ts';
import { COUNT_CLASSES } from './smoothing.ts';
import { NO_SPAN, sourceEndOf, sourceStartOf, targetEndOf, targetStartOf } from './span-pair.ts';
import type { TargetCounts } from './target-counts.ts';

export function countTargets(counter: record.RuleCounter, settings: RuleSettings): TargetCounts {
  const { rules, targets, totals, facts } = counter;
  const columns = needsLengths(settings.scores) ? settings.maxLength : 1;
  const counts = new Float32Array(targets.size * columns);
  const partners = new Int32Array(targets.size * columns);
  const countOfCounts = new Float64Array(COUNT_CLASSES + 1);
  const lengthCounts = new Float64Array(columns * columns);
  for (let rule = 0; rule < rules.size; rule++) {
    const count = totals[rule * record.TOTALS_STRIDE + record.COUNT];
    const span = facts[rule * record.FACTS_STRIDE + record.EXAMPLE_WHOLE];
    const column = Math.min(columns, sourceEndOf(span) - sourceStartOf(span)) - 1;
    counts[rules.seconds[rule] * columns + column] += count;
    partners[rules.seconds[rule] * columns + column]++;
    lengthCounts[(Math.min(columns, targetEndOf(span) - targetStartOf(span)) - 1) * columns + column] +=
      count;
    countOfCounts[Math.min(COUNT_CLASSES, facts[rule * record.FACTS_STRIDE + record.OCCURRENCES])]++;
  }
  const { firsts, seconds } = targets.fields();
  return { hashHighs: firsts, hashLows: seconds, columns, counts, partners, countOfCounts, lengthCounts };
}

export function pruneRules(counter: record.RuleCounter, settings: RuleSettings): CountedRules {
  const { rules, totals, facts, pair } = counter;
  const total = (rule: number, field: number): number => totals[rule * record.TOTALS_STRIDE + field];
  const fact = (rule: number, field: number): number => facts[rule * record.FACTS_STRIDE + field];
  // The root keeps the count in charge, since lexical weights span a far wider range.
  const merit = (rule: number): number =>
    total(rule, record.COUNT) * (total(rule, record.DIRECT_LEXICAL) / total(rule, record.COUNT)) ** 0.25;

  const minCount = settings.type === 'hierarchical' ? settings.minCount : 0;
  const bySource = groupByKey(rules.fields().firsts, counter.sources.size);
  const kept = new SequenceList();
  const sourceCounts = new FloatList();
  const sourcePartners = new IntList();
  for (let source = 0; source < counter.sources.size; source++) {
    const start = bySource.starts[source];
    const end = bySource.starts[source + 1];
    let count = 0;
    const first = kept.items.length;
    for (let at = start; at < end; at++) {
      const rule = bySource.order[at];
      count += total(rule, record.COUNT);
      if (total(rule, record.COUNT) >= minCount || fact(rule, record.EXAMPLE_FIRST) === NO_SPAN)
        kept.items.push(rule);
    }
    if (kept.items.length === first) continue;
    if (kept.items.length - first > settings.keep) {
      kept.items
        .view()
        .subarray(first)
        .sort((a, b) => merit(b) - merit(a) || a - b);
      kept.items.length = first + settings.keep;
    }
    kept.close();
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
