import { mix } from '../base/hash.ts';
import { IntList } from '../base/lists.ts';
import { sequenceCount } from '../base/sequences.ts';
import type { AlignedCorpus } from './aligned-corpus.ts';
import { AlignedPair } from './aligned-pair.ts';
import { GappedRules } from './gapped-rules.ts';
import { appendPhrasePairs } from './phrase-pairs.ts';
import { RuleCounter } from './rule-counter.ts';
import type { HierarchicalSettings, RuleSettings } from './settings.ts';
import {
  MAX_TRAINING_LENGTH,
  NO_SPAN,
  sourceEndOf,
  sourceStartOf,
  targetEndOf,
  targetStartOf,
} from './span-pair.ts';
import { ENDS_SENTENCE } from './word-kinds.ts';

/** Rules are shared out by their first source word, so each source side is whole in one part. */
export interface Part {
  index: number;
  count: number;
}

/** Counts the loaded pair's rules whose first source word is at a position that `owned` marks. */
type Extractor = (counter: RuleCounter, owned: Uint8Array, weight: number) => void;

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
  return (counter, owned, weight) => {
    phrases.length = 0;
    for (let start = 0; start < counter.pair.source.length; start++) {
      if (owned[start]) appendPhrasePairs(counter.pair, start, maxLength, false, phrases);
    }
    for (let at = 0; at < phrases.length; at++) {
      const span = phrases.items[at];
      if (!filter || isPlausible(counter.pair, span, corpus)) counter.add(span, NO_SPAN, NO_SPAN, weight);
    }
  };
}

/** Each phrase pair's count is shared equally among the rules that are cut from it. */
function hierarchicalExtractor(settings: HierarchicalSettings): Extractor {
  const rules = new GappedRules(settings);
  const [fillers, wholes] = [new IntList(), new IntList()];
  return (counter, owned, weight) => {
    const { pair } = counter;
    rules.load(pair);
    fillers.length = 0;
    for (let start = 0; start < pair.source.length; start++)
      appendPhrasePairs(pair, start, settings.maxLength, true, fillers);
    for (let start = 0, from = 0, next = 0; start < pair.source.length; start++, from = next) {
      // A rule's first word is the phrase's own, or the one after a gap at its start.
      let isWanted = owned[start];
      for (; next < fillers.length && sourceStartOf(fillers.items[next]) === start; next++) {
        isWanted |= owned[sourceEndOf(fillers.items[next])];
      }
      wholes.length = 0;
      if (isWanted) appendPhrasePairs(pair, start, settings.maxLength, settings.tight, wholes);
      for (let at = 0; at < wholes.length; at++) {
        rules.cut(wholes.items[at], fillers, from);
        const { items: gaps, length } = rules.gaps;
        for (let rule = 0; rule < length; rule += 2) {
          const first = gaps[rule];
          const firstWord = first !== NO_SPAN && sourceStartOf(first) === start ? sourceEndOf(first) : start;
          if (owned[firstWord]) counter.add(wholes.items[at], first, gaps[rule + 1], (2 * weight) / length);
        }
      }
    }
  };
}

/** Counts the rules of one part, over the whole corpus. Each alignment has an equal share of a count. */
export function extractRules(corpus: AlignedCorpus, settings: RuleSettings, part: Part): RuleCounter {
  const { source, alignments } = corpus;
  const counter = new RuleCounter(new AlignedPair(corpus), settings.type === 'phrase');
  const extract =
    settings.type === 'phrase'
      ? phraseExtractor(corpus, settings.maxLength, settings.filter)
      : hierarchicalExtractor(settings);
  const owned = new Uint8Array(MAX_TRAINING_LENGTH + 1);
  for (let sentence = 0; sentence < sequenceCount(source); sentence++) {
    const start = source.starts[sentence];
    const length = source.starts[sentence + 1] - start;
    let ownsAny = (owned[length] = 0);
    for (let at = 0; at < length; at++) {
      ownsAny |= owned[at] = Number((mix(1, source.items[start + at]) >>> 0) % part.count === part.index);
    }
    for (let alignment = 0; ownsAny && alignment < alignments.length; alignment++) {
      counter.moveTo(sentence, alignment);
      extract(counter, owned, 1 / alignments.length);
    }
  }
  return counter;
}
