/** The stored pairs whose sources are most like a text. */
import { UserError } from '../../base/errors.ts';
import { findKey, withoutKey, withoutKeys } from '../../text/frame/stored-keys.ts';
import { type Pair, type PairFilter, type PairStore, segmentKey } from '../pairs.ts';
import { type Differences, differencesBetween } from './differences.ts';
import type { Near } from './near-index.ts';
import { matchWords } from './words.ts';

export interface Match extends Pair {
  /** In whole percent. Only the very same text has 100. */
  similarity: number;
  origin: PairStore['origin'];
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

export interface FindOptions extends MatchOptions {
  /** Passes over the pairs whose source is the text itself, with or without an accelerator. */
  skipSame?: boolean;
  /** Gives the pairs without their accelerators, as the model learnt them. */
  plain?: boolean;
}

/** What is shown beside a translation. */
export const SHOWN_MATCHES = { limit: 3, least: 50 };
export const MOST_MATCHES = 1000;
/** In percent: an attached memory's match comes before others that are no more than this much nearer. */
const HEAD_START = 10;

type Found = Omit<Match, 'differences'>;

/** No head start takes a match past an exact one. */
export const rankOf = ({ origin, similarity }: Found): number =>
  origin === 'attached' ? Math.min(similarity + HEAD_START, 99 + similarity / 100) : similarity;

const bare = (key: string): string => withoutKey(key, findKey(key));

export class Matches {
  private readonly stores: readonly PairStore[];
  private readonly mayUse: PairFilter;

  /** Of equally near pairs, that of the earlier store leads. */
  constructor(stores: readonly PairStore[], mayUse: PairFilter = () => true) {
    this.stores = stores;
    this.mayUse = mayUse;
  }

  /** The best first. */
  find(text: string, options: FindOptions = {}): Match[] {
    const { limit = SHOWN_MATCHES.limit, least = SHOWN_MATCHES.least, skipSame, plain } = options;
    if (!Number.isInteger(limit) || limit < 1 || limit > MOST_MATCHES)
      throw new UserError(`the number of matches must be a whole number from 1 to ${MOST_MATCHES}`);
    if (!(least >= 1 && least <= 100))
      throw new UserError('the least similarity must be from 1 to 100 percent');
    const [words, key] = [matchWords(text), segmentKey(text)];
    let best: Found[] = [];
    for (const store of this.stores) {
      const { origin } = store;
      const judge = ({ id, similarity }: Near): number => {
        const pair = store.pairAt(id);
        if (!pair || !this.mayUse(pair, store)) return 0;
        if (best.some(({ source, target }) => source === pair.source && target === pair.target)) return 0;
        if (similarity < 100) return similarity;
        return skipSame && bare(pair.source) === bare(key) ? 0 : pair.source === key ? 100 : 99;
      };
      for (const index of store.nearIndexes()) {
        const isOpen = best.length < limit || origin === 'attached';
        const needed = isOpen ? Math.ceil(least) : Math.floor(rankOf(best[limit - 1])) + 1;
        if (needed > 100) break;
        const found = index.find(words, limit, needed, judge).flatMap(({ id, similarity }) => {
          const { source = '', target = '', file } = store.pairAt(id) ?? {};
          return { source, target, similarity, origin, ...(file && { file }) };
        });
        best = [...best, ...found].sort((a, b) => rankOf(b) - rankOf(a)).slice(0, limit);
      }
    }
    return (plain ? best.map(withoutKeys) : best).map((match) => ({
      ...match,
      differences: differencesBetween(text, match.source),
    }));
  }
}
