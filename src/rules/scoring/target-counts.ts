/**
 * Rules are shared out by source side, so a target side's total is spread over the parts. Each part sends its
 * counts to buckets by hash; each bucket sums them and answers each part in the order that it asked.
 */
import { hashRange } from '../../base/hash.ts';
import { floatsOf, groupByKey, sum } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import type { Sequences } from '../../base/sequences.ts';
import type { Census, TargetTotals } from './counted-rules.ts';
import * as record from '../extraction/rule-counter.ts';
import { needsLengths } from './scores.ts';
import type { RuleSettings } from '../settings.ts';
import { COUNT_CLASSES } from './smoothing.ts';

const { COUNT, FACTS_STRIDE, OCCURRENCES, SPELLING, TOTALS_STRIDE, sourceLengthOf, targetLengthOf } = record;

/** A question is a 64-bit hash and an entry for each column. An entry is a count, as a float, and the partners. */
const HASH_SIZE = 2;
const ENTRY_SIZE = 2;

const columnsOf = (settings: RuleSettings): number =>
  needsLengths(settings.scores) ? settings.maxLength : 1;

/** One part's questions to each bucket, and each rule's target side as a place among all those questions. */
export function countTargets(
  { size, totals, facts, spellings: { items: spellings } }: record.RuleCounter,
  settings: RuleSettings,
  buckets: number,
): { questions: Sequences; targetIds: Int32Array; census: Census } {
  const columns = columnsOf(settings);
  const stride = HASH_SIZE + ENTRY_SIZE * columns;
  const targets = new PairIndex(size + 1);
  const targetIds = new Int32Array(size);
  for (let rule = 0; rule < size; rule++) {
    const spelling = facts[rule * FACTS_STRIDE + SPELLING];
    const start = spelling + 1 + sourceLengthOf(spellings[spelling]);
    const end = start + targetLengthOf(spellings[spelling]);
    targetIds[rule] = targets.add(hashRange(spellings, start, end, 1), hashRange(spellings, start, end, 2));
  }
  const { firsts, seconds } = targets.fields();
  const { order, starts } = groupByKey(
    firsts.map((hash) => (hash >>> 1) % buckets),
    buckets,
  );
  const items = new Int32Array(targets.size * stride);
  const places = new Int32Array(targets.size);
  for (let place = 0; place < order.length; place++) {
    places[order[place]] = place;
    items[place * stride] = firsts[order[place]];
    items[place * stride + 1] = seconds[order[place]];
  }

  const floats = floatsOf(items);
  const countOfCounts = new Float64Array(COUNT_CLASSES + 1);
  const lengthCounts = new Float64Array(columns * columns);
  for (let rule = 0; rule < size; rule++) {
    const count = totals[rule * TOTALS_STRIDE + COUNT];
    const lengths = spellings[facts[rule * FACTS_STRIDE + SPELLING]];
    const column = Math.min(columns, sourceLengthOf(lengths)) - 1;
    targetIds[rule] = places[targetIds[rule]];
    const entry = targetIds[rule] * stride + HASH_SIZE + ENTRY_SIZE * column;
    floats[entry] += count;
    items[entry + 1]++;
    lengthCounts[(Math.min(columns, targetLengthOf(lengths)) - 1) * columns + column] += count;
    countOfCounts[Math.min(COUNT_CLASSES, facts[rule * FACTS_STRIDE + OCCURRENCES])]++;
  }
  return {
    questions: { items, starts: starts.map((start) => start * stride) },
    targetIds,
    census: { countOfCounts, lengthCounts },
  };
}

/** One bucket's answers to each part: for each question, its entries summed over all parts. */
export function answerTargets(parts: Int32Array[], settings: RuleSettings): Sequences {
  const width = ENTRY_SIZE * columnsOf(settings);
  const stride = HASH_SIZE + width;
  const starts = new Int32Array(parts.length + 1);
  parts.forEach(({ length }, part) => (starts[part + 1] = starts[part] + (length / stride) * width));
  const ids = new Int32Array(starts[parts.length] / width);
  const targets = new PairIndex(ids.length + 1);
  const sums = new Int32Array(ids.length * width);
  const floatSums = floatsOf(sums);
  let asked = 0;
  for (const questions of parts) {
    const floats = floatsOf(questions);
    for (let at = 0; at < questions.length; at += stride) {
      const id = (ids[asked++] = targets.add(questions[at], questions[at + 1]));
      for (let entry = 0; entry < width; entry += ENTRY_SIZE) {
        floatSums[id * width + entry] += floats[at + HASH_SIZE + entry];
        sums[id * width + entry + 1] += questions[at + HASH_SIZE + entry + 1];
      }
    }
  }
  const items = new Int32Array(sums.length);
  for (let question = 0; question < asked; question++)
    for (let at = 0; at < width; at++) items[question * width + at] = sums[ids[question] * width + at];
  return { items, starts };
}

export function addCensuses(parts: Census[]): Census {
  const total = (name: keyof Census): Float64Array =>
    parts[0][name].map((_, at) => sum(parts.map((part) => part[name][at])));
  return { countOfCounts: total('countOfCounts'), lengthCounts: total('lengthCounts') };
}

/** One part's totals, from each bucket's answers to it. */
export function targetTotals(answers: Int32Array[], census: Census, settings: RuleSettings): TargetTotals {
  const size = sum(answers.map(({ length }) => length)) / ENTRY_SIZE;
  const [counts, partners] = [new Float32Array(size), new Int32Array(size)];
  let entry = 0;
  for (const items of answers) {
    const floats = floatsOf(items);
    for (let at = 0; at < items.length; at += ENTRY_SIZE, entry++) {
      counts[entry] = floats[at];
      partners[entry] = items[at + 1];
    }
  }
  return { ...census, columns: columnsOf(settings), counts, partners };
}
