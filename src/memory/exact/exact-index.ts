/** Finds the sources that have the same letters as a text. Whether one is an exact match is settled later. */
import { IntColumn, type Ints, packInts } from '../../base/columns/ints.ts';
import { hashText, tableSize } from '../../base/hash.ts';
import { groupByKey, IntList } from '../../base/lists.ts';
import { cutRanges, isCode } from '../../text/frame/inline.ts';
import { findPlaceholders } from '../../text/frame/placeholders.ts';
import { findKey, withoutKey } from '../../text/frame/stored-keys.ts';

/** A message may be stored with thousands of different numbers. So many of them are tried. */
export const MOST_ALIKE = 40;

export interface ExactIndexFields {
  /** Pairs by the low bits of their sources' `lettersHash`. */
  bucketStarts: Ints;
  bucketPairs: Ints;
  /** The hash of each one's whole source, for those past the first `MOST_ALIKE` of a bucket. */
  bucketSources: Ints;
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
  const bucketOf = letters.view().map((hash) => hash & (buckets - 1));
  const { starts, order } = groupByKey(bucketOf, buckets);
  return {
    bucketStarts: packInts(starts),
    bucketPairs: packInts(order.map((nth) => pairs.items[nth])),
    bucketSources: packInts(
      order.map((nth, at) => (at < starts[bucketOf[nth]] + MOST_ALIKE ? 0 : wholes.items[nth])),
    ),
  };
}

export function pairsWithHash(index: ExactIndexFields, hash: number, source: string): number[] {
  const [starts, pairs, sources] = [index.bucketStarts, index.bucketPairs, index.bucketSources].map(
    (stored) => new IntColumn(stored),
  );
  const [bucket, whole] = [hash & (starts.length - 2), hashText(source)];
  const [start, found]: [number, number[]] = [starts.at(bucket), []];
  for (let at = start, end = starts.at(bucket + 1); at < end; at++)
    if (at < start + MOST_ALIKE || sources.at(at) === whole) found.push(pairs.at(at));
  return found;
}
