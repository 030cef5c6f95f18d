import { withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { COUNT_CLASSES } from './smoothing.ts';

/** For each target side of one part: its count, and how many source sides it was seen with. */
export interface TargetTotals {
  counts: Float32Array;
  partners: Int32Array;
  /** How many rules occur once, twice and so on; the last class holds all the rest. */
  countOfCounts: Float64Array;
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
  const countOfCounts = new Float64Array(COUNT_CLASSES + 1);
  const idsByPart: Int32Array[] = [];
  for (const part of parts) {
    const ids = part.hashHighs.map((high, at) => targets.add(high, part.hashLows[at]));
    counts = withRoom(counts, targets.size);
    partners = withRoom(partners, targets.size);
    for (let at = 0; at < ids.length; at++) {
      counts[ids[at]] += part.counts[at];
      partners[ids[at]] += part.partners[at];
    }
    part.countOfCounts.forEach((rules, count) => (countOfCounts[count] += rules));
    idsByPart.push(ids);
  }
  return idsByPart.map((ids) => ({
    counts: new Float32Array(ids.length).map((_, at) => counts[ids[at]]),
    partners: ids.map((id) => partners[id]),
    countOfCounts,
  }));
}
