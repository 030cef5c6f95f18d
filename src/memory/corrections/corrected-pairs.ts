import { lettersHash, MOST_ALIKE } from '../exact/exact-index.ts';
import { GrowingIndex } from '../near/growing-index.ts';
import type { NearIndex } from '../near/near-index.ts';
import { type Pair, type PairStore, senseKey, type StoredPair } from '../pairs.ts';

/** One for each sense that has ever had a correction. */
interface Entry {
  pair?: StoredPair;
  /** The later holds. */
  turn: number;
}

/** Corrections as whole pairs: one for each source, context and plural form. Sources are `segmentKey`s. */
export class CorrectedPairs implements PairStore {
  readonly origin = 'correction';
  size = 0;
  private turns = 0;
  private readonly entries: Entry[] = [];
  private readonly bySense = new Map<string, Entry>();
  private readonly byLetters = new Map<number, Entry[]>();
  private readonly near = new GrowingIndex();

  /** By `senseKey`. */
  *all(): Iterable<[string, StoredPair]> {
    for (const [key, { pair }] of this.bySense) if (pair) yield [key, pair];
  }

  /** Gives the pair whose place it takes. */
  put(pair: StoredPair): StoredPair | undefined {
    const key = senseKey(pair);
    const entry = this.bySense.get(key) ?? this.open(key, pair.source);
    const old = entry.pair;
    Object.assign(entry, { pair, turn: this.turns++ });
    this.size += Number(!old);
    return old;
  }

  remove(key: string): void {
    const entry = this.bySense.get(key);
    if (!entry?.pair) return;
    entry.pair = undefined;
    this.size--;
  }

  /** Whether a correction has taken the place of this pair of the memory. */
  overrules(pair: Pair): boolean {
    return this.size > 0 && !!this.bySense.get(senseKey(pair))?.pair;
  }

  nearIndexes(): NearIndex[] {
    return this.near.indexes();
  }

  pairAt(id: number): StoredPair | undefined {
    return this.entries[id].pair;
  }

  pairsLike(hash: number, source: string): StoredPair[] {
    return (this.byLetters.get(hash) ?? [])
      .toSorted((a, b) => b.turn - a.turn)
      .flatMap(({ pair }) => pair ?? [])
      .filter((pair, at) => at < MOST_ALIKE || pair.source === source);
  }

  private open(key: string, source: string): Entry {
    const [entry, hash] = [{ turn: 0 }, lettersHash(source)];
    this.entries.push(entry);
    this.bySense.set(key, entry);
    if (!this.byLetters.has(hash)) this.byLetters.set(hash, []);
    this.byLetters.get(hash)?.push(entry);
    this.near.add(source);
    return entry;
  }
}
