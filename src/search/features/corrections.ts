import { FIRST_GAP } from '../../rules/rule-table.ts';
import { OFFER } from '../options.ts';
import type { Tally } from '../tally.ts';
import type { FeatureFactory, Step } from './feature.ts';

/** How much likelier the corrections make a word than the language model does, as logs. */
export interface WordCache {
  /** Whether the word comes before another in a correction. */
  leads(word: number): boolean;
  wordGain(word: number): number;
  pairGain(before: number, word: number): number;
}

/** In the order of a learnt phrase's values. Tuning starts from these. */
const PHRASE_WEIGHTS = {
  learnt: 0.1,
  'learnt-direct': 0.12,
  'learnt-inverse': 0.02,
  'learnt-lexical': 0.01,
  'learnt-unknown': 0.3,
  'learnt-new-words': 0.3,
  'learnt-whole': 1.2,
};
const CACHE_WEIGHTS = { 'learnt-words': 0.12, 'learnt-word-pairs': 0.12 };
export const CORRECTION_WEIGHTS: Record<string, number> = { ...PHRASE_WEIGHTS, ...CACHE_WEIGHTS };
/** The others are promises: what the user has taught as a whole, or for an unknown word, is used. */
export const TUNED_CORRECTION_FEATURES = [
  'learnt',
  'learnt-direct',
  'learnt-inverse',
  'learnt-lexical',
  ...Object.keys(CACHE_WEIGHTS),
];

// The state: an item's last word if a gain may follow it, and in chart search its first word.
const LAST = 0;
const FIRST = 1;
const NO_WORD = -1;

/** Scores the phrases that corrections offer, and rewards their words and pairs of words in any phrase. */
export function correctionFeatures(cache: WordCache): FeatureFactory {
  return (_, declare) => {
    const [values, [words, pairs]] = [PHRASE_WEIGHTS, CACHE_WEIGHTS].map((weights) =>
      Object.entries(weights).map(([name, weight]) => declare(name, weight)),
    );
    const join = (before: number, word: number, tally: Tally): void => {
      if (before >= 0 && word >= 0) tally.add(pairs, cache.pairGain(before, word));
    };
    const lead = (word: number): number => (cache.leads(word) ? word : NO_WORD);
    const start = ({ states, next }: Step, slot: number, slots: number): void =>
      void states.fill(NO_WORD, next + slot, next + slot + slots);
    return {
      scoreOption({ table, rule, offers, targets }, option, tally) {
        if (table.items[option] === OFFER && offers[rule.items[option]].origin === 'correction')
          offers[rule.items[option]].values?.forEach((value, nth) => tally.add(values[nth], value));
        const symbols = targets.values;
        for (let at = targets.start(option), before = NO_WORD; at < targets.end(option); at++) {
          if (symbols[at] >= 0) tally.add(words, cache.wordGain(symbols[at]));
          join(before, symbols[at], tally);
          before = symbols[at];
        }
      },
      phrase: {
        slots: 1,
        start: (step, slot) => start(step, slot, 1),
        apply({ options: { targets }, option, states, first, next }, slot, tally) {
          const from = targets.start(option);
          const end = targets.end(option);
          if (from < end) join(states[first + slot + LAST], targets.values[from], tally);
          states[next + slot + LAST] =
            from < end ? lead(targets.values[end - 1]) : states[first + slot + LAST];
        },
      },
      chart: {
        slots: 2,
        start: (step, slot) => start(step, slot, 2),
        apply({ options: { targets }, option, states, first, second, next }, slot, tally) {
          const symbols = targets.values;
          const from = targets.start(option);
          let last = NO_WORD;
          for (let at = from; at < targets.end(option); at++) {
            const isGap = symbols[at] < 0;
            const child = (symbols[at] === FIRST_GAP ? first : second) + slot;
            const word = isGap ? states[child + FIRST] : symbols[at];
            if (at === from) states[next + slot + FIRST] = word;
            else if (isGap || symbols[at - 1] < 0) join(last, word, tally);
            last = isGap ? states[child + LAST] : lead(word);
          }
          states[next + slot + LAST] = last;
        },
      },
    };
  };
}
