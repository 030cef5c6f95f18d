import { mix } from '../base/hash.ts';
import { IntList } from '../base/lists.ts';
import { sequenceCount } from '../base/sequences.ts';
import type { AlignedCorpus } from './aligned-corpus.ts';
import { AlignedPair } from './aligned-pair.ts';
import { appendPhrasePairs } from './phrase-pairs.ts';
import { RuleCounter } from './rule-counter.ts';
import type { RuleSettings } from './settings.ts';
import { NO_SPAN } from './span-pair.ts';

/** Rules are shared out by their first source word, so each source side is whole in one part. */
export interface Part {
  index: number;
  count: number;
}

/** Counts the rules of one part, over the whole corpus. */
export function extractRules(corpus: AlignedCorpus, settings: RuleSettings, part: Part): RuleCounter {
  const pair = new AlignedPair(corpus);
  const counter = new RuleCounter(pair, settings.type === 'phrase');
  const owns = (position: number): boolean =>
    (mix(1, pair.source.words[position]) >>> 0) % part.count === part.index;
  const weight = 1 / corpus.alignments.length;
  const phrases = new IntList();
  for (let sentence = 0; sentence < sequenceCount(corpus.source); sentence++) {
    for (let alignment = 0; alignment < corpus.alignments.length; alignment++) {
      counter.moveTo(sentence, alignment);
      phrases.length = 0;
      for (let start = 0; start < pair.source.length; start++) {
        if (owns(start)) appendPhrasePairs(pair, start, settings.maxLength, false, phrases);
      }
      for (let at = 0; at < phrases.length; at++) counter.add(phrases.items[at], NO_SPAN, NO_SPAN, weight);
    }
  }
  return counter;
}
