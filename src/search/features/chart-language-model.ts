import { FloatList, IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import type { NgramModel } from '../../lm/ngram-model.ts';
import { ScoreCache } from '../../lm/score-cache.ts';
import { FIRST_GAP } from '../../rules/rule-table.ts';
import { SENTENCE_END } from '../../text/vocabulary.ts';
import type { Tally } from '../tally.ts';
import type { Stateful, Step } from './feature.ts';

// The state. The left edge is a prefix's id, doubled, plus one if no context can reach past the prefix.
const LEFT = 0;
const RIGHT = 1;

const NO_PREFIX = -1;

/**
 * An item's first words are scored without context for now, and again when a rule puts words before them.
 * Only as many are kept as context could change, so that more items recombine (Heafield et al. 2011).
 */
export class ChartLanguageModel implements Stateful {
  readonly slots = 2;
  private readonly model: NgramModel;
  private readonly cache: ScoreCache;
  private readonly index: number;
  /** A trie of the prefixes met in this sentence. By prefix: its score, and its state in the same form. */
  private readonly prefixes = new PairIndex();
  private readonly prefixScores = new FloatList();
  private readonly prefixStates = new IntList();
  // The item that is being put together.
  private prefix = NO_PREFIX;
  private closed = 0;
  private state = 0;
  private total = 0;

  constructor(model: NgramModel, index: number) {
    this.model = model;
    this.cache = new ScoreCache(model);
    this.index = index;
  }

  start({ states, next }: Step, slot: number): void {
    this.prefixes.clear();
    this.prefixScores.length = this.prefixStates.length = 0;
    states[next + slot + LEFT] = 2 * NO_PREFIX + 1;
    states[next + slot + RIGHT] = this.model.startState;
  }

  apply({ options, option, states, first, second, next }: Step, slot: number, tally: Tally): void {
    const symbols = options.targets.values;
    this.prefix = NO_PREFIX;
    this.closed = this.total = 0;
    this.state = this.model.emptyState;
    for (let at = options.targets.start(option), end = options.targets.end(option); at < end; at++) {
      const symbol = symbols[at];
      if (symbol >= 0) {
        this.addWord(symbol);
      } else {
        const child = (symbol === FIRST_GAP ? first : second) + slot;
        this.addItem(states[child + LEFT] >> 1, states[child + LEFT] & 1, states[child + RIGHT]);
      }
    }
    states[next + slot + LEFT] = 2 * this.prefix + this.closed;
    states[next + slot + RIGHT] = this.state;
    tally.add(this.index, this.total);
  }

  finish({ states, first }: Step, slot: number, tally: Tally): void {
    tally.add(this.index, this.model.score(states[first + slot + RIGHT], SENTENCE_END));
  }

  private scoreOf(prefix: number): number {
    return prefix === NO_PREFIX ? 0 : this.prefixScores.items[prefix];
  }

  private addWord(word: number): void {
    const { cache } = this;
    if (this.closed) {
      this.total += cache.score(this.state, word);
      this.state = cache.state;
      return;
    }
    const before = this.scoreOf(this.prefix);
    const prefix = (this.prefix = this.prefixes.add(this.prefix, word));
    if (prefix === this.prefixScores.length) {
      this.prefixScores.push(before + cache.score(this.state, word));
      this.prefixStates.push(cache.state);
      this.prefixStates.push(Number(cache.independentLeft));
    }
    this.total += this.prefixScores.items[prefix] - before;
    this.state = this.prefixStates.items[2 * prefix];
    this.closed = this.prefixStates.items[2 * prefix + 1];
  }

  private addItem(prefix: number, closed: number, state: number): void {
    if (this.prefix === NO_PREFIX && !this.closed) {
      this.prefix = prefix;
      this.state = state;
    } else if (prefix !== NO_PREFIX) {
      this.total -= this.prefixScores.items[prefix];
      this.addPrefix(prefix);
    }
    if (closed) {
      this.closed = 1;
      this.state = state;
    }
  }

  private addPrefix(prefix: number): void {
    const before = this.prefixes.firsts[prefix];
    if (before !== NO_PREFIX) this.addPrefix(before);
    this.addWord(this.prefixes.seconds[prefix]);
  }
}
