/** The stored translations that serve a text as a whole. docs/memory.md has the rules. */
import { categoryOf } from '../../text/languages/plurals.ts';
import { type PairFilter, type PairLabel, type PairStore, segmentKey, type StoredPair } from '../pairs.ts';
import { adapt, type TargetWays } from './adapt.ts';
import { breakAs, gapsOf } from './breaks.ts';
import { lettersHash } from './exact-index.ts';

export interface Asked extends Pick<PairLabel, 'context' | 'count'> {
  text: string;
  /** Its document says that it has an accelerator. */
  isLabel?: boolean;
}

export interface Recalled {
  /** Without white space at its ends. */
  text: string;
  origin: PairStore['origin'];
  /** The stored source is the very text. */
  isSame: boolean;
}

/** Of pairs with the very source, and then of the others. An attached memory comes before the model's either way. */
const PRECEDENCE: Record<PairStore['origin'], [number, number]> = {
  attached: [0, 2],
  correction: [1, 4],
  memory: [3, 5],
};

/** 0 for the pair of the text's own context, 1 for one that may be, and 2 for one of another. */
function strangeness(asked: Asked, { context }: StoredPair, origin: PairStore['origin']): number {
  if (context === undefined) return Number(!!asked.context && origin !== 'correction');
  return context === (asked.context ?? '') ? 0 : 2;
}

export class ExactMatches {
  private readonly stores: readonly PairStore[];
  private readonly mayUse: PairFilter;
  private readonly ways: TargetWays;

  constructor(stores: readonly PairStore[], mayUse: PairFilter, ways: TargetWays) {
    this.stores = stores;
    this.mayUse = mayUse;
    this.ways = ways;
  }

  /** The best first. */
  *find(asked: Asked): Iterable<Recalled> {
    const key = segmentKey(asked.text);
    if (!key) return;
    const hash = lettersHash(key);
    const candidates = this.stores.flatMap((store) =>
      store
        .pairsLike(hash, key)
        .filter((pair) => this.servesCount(pair, asked) && this.mayUse(pair, store))
        .map((pair) => {
          const { origin } = store;
          const [isSame, strange] = [segmentKey(pair.source) === key, strangeness(asked, pair, origin)];
          const isLast = strange === 2 && asked.context !== undefined;
          const isOtherForm =
            asked.count !== undefined && pair.count === undefined && origin !== 'correction';
          const rank = [Number(isLast), PRECEDENCE[origin][Number(!isSame)], Number(isOtherForm), strange];
          return { pair, origin, isSame, rank: Number(rank.join('')) };
        }),
    );
    for (const { pair, origin, isSame } of candidates.sort((a, b) => a.rank - b.rank)) {
      const text = this.write(asked, pair, isSame);
      if (text) yield { text, origin, isSame };
    }
  }

  /** Whether `target` is a stored translation of `source`. */
  holds(source: string, target: string): boolean {
    const key = segmentKey(target);
    for (const { text } of this.find({ text: segmentKey(source) })) if (segmentKey(text) === key) return true;
    return false;
  }

  /** A pair that names no plural form is taken to be for one or for very many. */
  private servesCount(pair: StoredPair, { count }: Asked): boolean {
    if (count === undefined || pair.count !== undefined) return count === undefined || count === pair.count;
    const { to } = this.ways;
    return [1, 100].some((usual) => categoryOf(to, usual) === categoryOf(to, count));
  }

  private write({ text, isLabel = false }: Asked, pair: StoredPair, isSame: boolean): string | undefined {
    const written = pair.laidOut ?? pair;
    const gaps = gapsOf(text);
    const keepsLayout = String(gaps) === String(gapsOf(written.source));
    const target = keepsLayout
      ? written.target
      : pair.target.replace(/\s+/g, (space) => (/[\t\r\n]/.test(space) ? ' ' : space));
    const adapted = isSame
      ? target
      : adapt(segmentKey(text), isLabel, { source: pair.source, target }, this.ways);
    return adapted === undefined || keepsLayout || gaps.length === 0
      ? adapted
      : breakAs(text.trim(), adapted);
  }
}
