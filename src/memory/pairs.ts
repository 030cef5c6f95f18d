/** What all holders of pairs have in common. */
import type { NearIndex } from './near/near-index.ts';

export interface Pair {
  source: string;
  target: string;
}

/** What a pair's file says of it. */
export interface PairLabel {
  /** The file's name, without its folder. */
  file?: string;
  /** In a catalogue, what tells it from others with the same source. A message there without one has ''. */
  context?: string;
  /** For a plural form, the `sampleCount` of the numbers that it serves. */
  count?: number;
  /** The pair with its line breaks and tabs, if it had any. */
  laidOut?: Pair;
}

export type StoredPair = Pair & PairLabel;

export interface PairStore {
  readonly origin: 'memory' | 'correction' | 'attached';
  /** Over the pairs' sources. */
  nearIndexes(): NearIndex[];
  /** Nothing for a pair that is held no more. */
  pairAt(id: number): StoredPair | undefined;
  /** The pairs whose sources may have this `lettersHash`, the preferred first. None with `source` is missed. */
  pairsLike(hash: number, source: string): StoredPair[];
}

/** Whether a store's pair may be used. */
export type PairFilter = (pair: Pair, store: PairStore) => boolean;

/** Segments that differ only in their spaces, or in how accents are encoded, are the same. */
export const segmentKey = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

export const pairKey = ({ source, target }: Pair): string => `${segmentKey(source)}\n${segmentKey(target)}`;

/** Pairs with the same key are rival translations of one thing. */
export const senseKey = ({ source, context = '', count }: StoredPair): string =>
  `${segmentKey(source)}\n${count ?? ''}\n${context}`;

/** By `senseKey`, the last of each one's pairs, oldest first. */
export function latestOf<T extends StoredPair>(pairs: Iterable<T>): Map<string, T> {
  const latest = new Map<string, T>();
  for (const pair of pairs) {
    const key = senseKey(pair);
    latest.delete(key);
    latest.set(key, pair);
  }
  return latest;
}

export const labelOf = ({ file, context, count, laidOut }: PairLabel): PairLabel =>
  Object.fromEntries(
    Object.entries({ file, context, count, laidOut }).filter(([, value]) => value !== undefined),
  );
