/** Finds the sources that have the same letters as a text. Whether one is an exact match is settled later. */
import { hashText, tableSize } from '../../base/hash.ts';
import { groupByKey, IntList } from '../../base/lists.ts';
import { cutRanges, isCode } from '../../text/frame/inline.ts';
import { findPlaceholders } from '../../text/frame/placeholders.ts';
import { findKey, withoutKey } from '../../text/frame/stored-keys.ts';

/** A message may be stored with thousands of different numbers. So many of them are tried. */
export const MOST_ALIKE = 40;

export interface ExactIndexFields {
  /** Pairs by the low bits of their sources' `lettersHash`. */
  bucketStarts: Int32Array;
  bucketPairs: Int32Array;
  /** The hash of each one's whole source. */
  bucketSources: Int32Array;
}

/** The same whatever a text's accelerator, spaces, case, tags, placeholders and numbers are. */
export function lettersHash(text: string): number {
  const plain = withoutKey(text, findKey(text)).normalize();
  const prose = cutRanges(plain, findPlaceholders(plain), (markup) => ({ role: 'word', markup }));
  const letters = prose.filter((inline) => !isCode(inline)).join('');
  return hashText(letters.replace(/\P{L}+/gu, '').toUpperCase());
}

/** The sources are `segmentKey`s. A bucket keeps their order. */
export function buildExactIndex(sources: Iterable<[pair: number, source: string]>): ExactIndexFields {
  const [pairs, letters, wholes] = [new IntList(), new IntList(), new IntList()];
  for (const [pair, source] of sources) {
    pairs.push(pair);
    letters.push(lettersHash(source));
    wholes.push(hashText(source));
  }
  const buckets = tableSize(pairs.length);
  const { starts, order } = groupByKey(
    letters.view().map((hash) => hash & (buckets - 1)),
    buckets,
  );
  return {
    bucketStarts: starts,
    bucketPairs: order.map((at) => pairs.items[at]),
    bucketSources: order.map((at) => wholes.items[at]),
  };
}

export function pairsWithHash(index: ExactIndexFields, hash: number, source: string): number[] {
  const { bucketStarts, bucketPairs, bucketSources } = index;
  const [bucket, whole] = [hash & (bucketStarts.length - 2), hashText(source)];
  const [start, pairs]: [number, number[]] = [bucketStarts[bucket], []];
  for (let at = start; at < bucketStarts[bucket + 1]; at++)
    if (at < start + MOST_ALIKE || bucketSources[at] === whole) pairs.push(bucketPairs[at]);
  return pairs;
}
