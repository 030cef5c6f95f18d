import { linkSource, linkTarget } from '../../align/links.ts';
import { withRoom } from '../../base/lists.ts';

/** Where each source word goes: the mean of its links, or else where its left neighbour goes. */
export class Destinations {
  private sums = new Float64Array(0);
  private counts = new Int32Array(0);
  /** Running totals, so that a unit's mean is one subtraction. */
  private totals = new Float64Array(1);
  private readonly means: Float64Array;

  /** `order` is asked about at most `units` units at once. */
  constructor(units: number) {
    this.means = new Float64Array(units);
  }

  load(length: number, links: Int32Array, start: number, end: number): void {
    const sums = (this.sums = withRoom(this.sums, length)).fill(0, 0, length);
    const counts = (this.counts = withRoom(this.counts, length)).fill(0, 0, length);
    const totals = (this.totals = withRoom(this.totals, length + 1));
    for (let at = start; at < end; at++) {
      sums[linkSource(links[at])] += linkTarget(links[at]);
      counts[linkSource(links[at])]++;
    }
    for (let word = 0, destination = -1; word < length; word++) {
      if (counts[word] > 0) destination = sums[word] / counts[word];
      totals[word + 1] = totals[word] + destination;
    }
  }

  /** A bit for each two units that swap; `bounds` from `start` up to `end` are the units' edges. Ties keep their order. */
  order(bounds: Int32Array, start: number, end: number): number {
    const { totals, means } = this;
    let order = 0;
    for (let unit = 0; start + unit + 1 < end; unit++) {
      const from = bounds[start + unit];
      const to = bounds[start + unit + 1];
      means[unit] = (totals[to] - totals[from]) / (to - from);
      for (let earlier = 0; earlier < unit; earlier++)
        order = 2 * order + Number(means[earlier] > means[unit] + 1e-6);
    }
    return order;
  }
}
