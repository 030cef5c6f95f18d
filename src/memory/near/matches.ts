/** The stored pairs whose sources are most like a text. */
import { UserError } from '../../base/errors.ts';
import { type Pair, segmentKey } from '../memory.ts';
import { type Differences, differencesBetween } from './differences.ts';
import type { NearIndex } from './near-index.ts';
import { matchWords } from './words.ts';

export interface Match extends Pair {
  /** In whole percent. Only the very same text has 100. */
  similarity: number;
  origin: 'memory' | 'correction' | 'attached';
  /** The name of the file that the pair came from, if that is known. */
  file?: string;
  differences: Differences;
}

export interface MatchOptions {
  /** The most matches to give. */
  limit?: number;
  /** The lowest similarity, in percent. */
  least?: number;
}

/** What is shown beside a translation. */
export const SHOWN_MATCHES = { limit: 3, least: 50 };
export const MOST_MATCHES = 1000;

/** What holds pairs that can be matched. */
export interface PairStore {
  readonly origin: Match['origin'];
  /** Over the pairs' sources. */
  nearIndexes(): NearIndex[];
  /** Nothing for a pair that is held no more. */
  pairAt(id: number): (Pair & Pick<Match, 'file'>) | undefined;
}

export class Matches {
  private readonly stores: readonly PairStore[];

  /** Of equally near pairs, that of the earlier store leads. */
  constructor(stores: readonly PairStore[]) {
    this.stores = stores;
  }

  /** Nearest first. `skipSame` passes over the pairs whose source is the text itself. */
  find(
    text: string,
    {
      limit = SHOWN_MATCHES.limit,
      least = SHOWN_MATCHES.least,
      skipSame = false,
    }: MatchOptions & { skipSame?: boolean } = {},
  ): Match[] {
    if (!Number.isInteger(limit) || limit < 1 || limit > MOST_MATCHES)
      throw new UserError(`the number of matches must be a whole number from 1 to ${MOST_MATCHES}`);
    if (!(least >= 1 && least <= 100))
      throw new UserError('the least similarity must be from 1 to 100 percent');
    const [words, key] = [matchWords(text), segmentKey(text)];
    let best: Omit<Match, 'differences'>[] = [];
    for (const store of this.stores) {
      for (const index of store.nearIndexes()) {
        const needed = best.length < limit ? Math.ceil(least) : best[limit - 1].similarity + 1;
        if (needed > 100) break;
        const near = index.find(words, limit, needed, ({ id, similarity }) => {
          const pair = store.pairAt(id);
          if (!pair || best.some(({ source, target }) => source === pair.source && target === pair.target))
            return 0;
          if (similarity < 100) return similarity;
          return segmentKey(pair.source) !== key ? 99 : skipSame ? 0 : 100;
        });
        const found = near.flatMap(({ id, similarity }) => {
          const pair = store.pairAt(id);
          return pair ? { ...pair, similarity, origin: store.origin } : [];
        });
        best = [...best, ...found].sort((a, b) => b.similarity - a.similarity).slice(0, limit);
      }
    }
    return best.map((match) => ({ ...match, differences: differencesBetween(text, match.source) }));
  }
}
