import { withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';

/** For each target side of one part: its count, and how many source sides it was seen with. */
export interface TargetTotals {
  /** Entries for each target side: one for each source length from 1 up, or one for all lengths. */
  columns: number;
  counts: Float32Array;
  partners: Int32Array;
  /** How many rules occur once, twice and so on; the last class holds all the rest. */
  countOfCounts: Float64Array;
  /** Counts by target length and then source length, `columns` of each. */
  lengthCounts: Float64Array;
}

/** Totals within the part alone, with each target side's 64-bit hash. */
export interface TargetCounts extends TargetTotals {
  hashHighs: Int32Array;
  hashLows: Int32Array;
}

/** Gives each part the totals of its target sides over all parts. */
export function sumTargetCounts(parts: Iterable<TargetCounts>): TargetTotals[] {
  const targets = new PairIndex();
  let counts = new Float32Array(0);
  let partners = new Int32Array(0);
  let countOfCounts: Float64Array = new Float64Array(0);
  let lengthCounts: Float64Array = new Float64Array(0);
  let columns = 1;
  const idsByPart: Int32Array[] = [];
  const entryOf = (ids: Int32Array, at: number): number =>
    ids[Math.floor(at / columns)] * columns + (at % columns);
  for (const part of parts) {
    const ids = part.hashHighs.map((high, at) => targets.add(high, part.hashLows[at]));
    ({ columns } = part);
    counts = withRoom(counts, targets.size * columns);
    partners = withRoom(partners, targets.size * columns);
    for (let at = 0; at < part.counts.length; at++) {
      counts[entryOf(ids, at)] += part.counts[at];
      partners[entryOf(ids, at)] += part.partners[at];
    }
    countOfCounts = part.countOfCounts.map((rules, at) => rules + (countOfCounts[at] ?? 0));
    lengthCounts = part.lengthCounts.map((count, at) => count + (lengthCounts[at] ?? 0));
    idsByPart.push(ids);
  }
  return idsByPart.map((ids) => ({
    columns,
    counts: new Float32Array(ids.length * columns).map((_, at) => counts[entryOf(ids, at)]),
    partners: new Int32Array(ids.length * columns).map((_, at) => partners[entryOf(ids, at)]),
    countOfCounts,
    lengthCounts,
  }));
}
