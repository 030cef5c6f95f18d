import { IntList, sum } from '../../base/lists.ts';
import { sequenceCount, type Sequences } from '../../base/sequences.ts';
import type { AlignedCorpus } from './aligned-corpus.ts';
import { AlignedPair } from './aligned-pair.ts';
import { GappedRules } from './gapped-rules.ts';
import { appendPhrasePairs } from './phrase-pairs.ts';
import { squeezeRecords, unsqueezedLength, unsqueezeRecords } from './records.ts';
import { type Parts, RuleCounter } from './rule-counter.ts';
import type { HierarchicalSettings, RuleSettings } from '../settings.ts';
import { NO_SPAN, sourceEndOf, sourceStartOf, targetEndOf, targetStartOf } from './span-pair.ts';
import { ENDS_SENTENCE } from '../word-kinds.ts';

const USUAL_RECORD_SIZE = 17;

/** Counts the rules of the pair that is loaded. */
type Extractor = (counter: RuleCounter, pair: AlignedPair, weight: number) => void;

/** About how many different rules a source word gives under so many alignments. */
export function rulesPerWord({ type }: RuleSettings, alignments: number): number {
  return (type === 'phrase' ? 4 : 12) * Math.sqrt(alignments);
}

function isPlausible({ source, target }: AlignedPair, span: number, corpus: AlignedCorpus): boolean {
  const sourceLength = sourceEndOf(span) - sourceStartOf(span);
  const targetLength = targetEndOf(span) - targetStartOf(span);
  const sourceKind = corpus.sourceKinds[source.words[sourceEndOf(span) - 1]];
  const targetKind = corpus.targetKinds[target.words[targetEndOf(span) - 1]];
  return (
    Math.max(sourceLength, targetLength) <= 3 * Math.min(sourceLength, targetLength) + 1 &&
    (sourceKind & ENDS_SENTENCE) === (targetKind & ENDS_SENTENCE)
  );
}

function phraseExtractor(corpus: AlignedCorpus, maxLength: number, filter: boolean): Extractor {
  const phrases = new IntList();
  return (counter, pair, weight) => {
    phrases.length = 0;
    for (let start = 0; start < pair.source.length; start++)
      appendPhrasePairs(pair, start, maxLength, false, phrases);
    for (let at = 0; at < phrases.length; at++) {
      const span = phrases.items[at];
      if (!filter || isPlausible(pair, span, corpus)) counter.add(pair, span, NO_SPAN, NO_SPAN, weight);
    }
  };
}

/** Each phrase pair's count is shared equally among the rules that are cut from it. */
function hierarchicalExtractor(settings: HierarchicalSettings): Extractor {
  const rules = new GappedRules(settings);
  const [fillers, wholes] = [new IntList(), new IntList()];
  return (counter, pair, weight) => {
    rules.load(pair);
    fillers.length = wholes.length = 0;
    for (let start = 0; start < pair.source.length; start++) {
      appendPhrasePairs(pair, start, settings.maxLength, true, fillers);
      appendPhrasePairs(pair, start, settings.maxLength, settings.tight, wholes);
    }
    for (let at = 0, from = 0; at < wholes.length; at++) {
      const whole = wholes.items[at];
      while (from < fillers.length && sourceStartOf(fillers.items[from]) < sourceStartOf(whole)) from++;
      rules.cut(whole, fillers, from);
      const { items: gaps, length } = rules.gaps;
      for (let rule = 0; rule < length; rule += 2)
        counter.add(pair, whole, gaps[rule], gaps[rule + 1], (2 * weight) / length);
    }
  };
}

/** Counts the rules of a shard of the corpus, under each alignment, and gives the records of each of `parts`. */
export function extractRules(corpus: AlignedCorpus, settings: RuleSettings, parts: Parts): Sequences {
  const { source, alignments } = corpus;
  const expected = Math.ceil(
    (source.items.length * rulesPerWord(settings, alignments.length) * (parts.end - parts.start)) /
      parts.count,
  );
  const counter = new RuleCounter(settings.type === 'phrase', expected + 1, parts);
  const pair = new AlignedPair(corpus);
  const weight = settings.copies ? 1 : 1 / alignments.length;
  const extract =
    settings.type === 'phrase'
      ? phraseExtractor(corpus, settings.maxLength, settings.filter)
      : hierarchicalExtractor(settings);
  for (let sentence = 0; sentence < sequenceCount(source); sentence++) {
    for (let alignment = 0; alignment < alignments.length; alignment++) {
      pair.load(sentence, alignment);
      extract(counter, pair, weight);
    }
  }
  return squeezeRecords(counter.records(), counter.orientationStride);
}

/** Counts one part of the rules from its records in each shard. */
export function mergeRecords(shards: Int32Array[], settings: RuleSettings): RuleCounter {
  const size = sum(shards.map(unsqueezedLength));
  const counter = new RuleCounter(settings.type === 'phrase', Math.ceil(size / USUAL_RECORD_SIZE) + 1);
  for (const records of shards) counter.addRecords(unsqueezeRecords(records, counter.orientationStride));
  return counter;
}
